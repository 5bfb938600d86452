# Runs the experiments of config/config.yaml:  snakemake --cores 8
#   --configfile FILE       runs that file's experiments instead
#   --config games=N        overrides every experiment's count of games
#   --config results=DIR    moves the output


include: "workflow/rules/plan.smk"
include: "workflow/rules/compute.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/publish.smk"


rule all:
    default_target: True
    localrule: True
    input:
        outputs("publish"),
