# Reads the config into a plan. Every output is named by a hash of what determines it, source code
# included, so a job runs when its output is missing and file times play no part.

from playout.pipeline import launch

PLAN = launch.prepare(
    workflow.config_settings.configfiles,
    workflow.config_settings.config_args,
    workflow.is_main_process,
)
COMMAND = launch.command(PLAN)
JOB = "{COMMAND} {rule} {wildcards.job} {threads}"


def output_of(rule):
    return PLAN.layout.output(rule, "{job}")


def log_of(rule):
    return PLAN.layout.log(rule, "{job}")


def outputs(*rules):
    return ancient([str(path) for path in PLAN.outputs(*rules)])


def needs(rule, what):
    return lambda wildcards: getattr(PLAN.jobs[rule][wildcards.job], what)


wildcard_constraints:
    job="[0-9a-f-]+",


onsuccess:
    launch.announce(PLAN)


onerror:
    launch.say_stopped()
