"""The families of games. This is the one place that tells them apart."""

from playout.engine.collect.machine import CollectMachine
from playout.engine.machine import Machine
from playout.engine.race.machine import RaceMachine
from playout.rules.race import Race
from playout.rules.scenario import Rules


def build_machine(rules: Rules) -> Machine:
    return RaceMachine(rules) if isinstance(rules, Race) else CollectMachine(rules)
