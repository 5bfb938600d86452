"""A quick look at a scenario before any job starts: can it finish, and how much work is it?

A few games are played by the uncompiled `step`, with every token put back. They size the jobs and
warn of endless games, and are in no result. The same rules always get the same forecast.
"""

from dataclasses import dataclass
from random import Random

from playout.engine.families import build_machine
from playout.engine.machine import GOING_ON, NEVER, SOURCE, UNFINISHED, Machine
from playout.engine.search import Lookout, can_finish
from playout.errors import Fault, InputError
from playout.rules.scenario import Scenario

FEWEST_GAMES, FEWEST_TURNS = 3, 100
FIRST_LOOK = 2_000  # turns, after which the finish is searched for
LONGEST_LOOK = 100_000
SEARCH_STEPS = 200_000
# A game that goes on this long and never ends is given a fixed number of turns in all.
ENDLESS, ENDLESS_BUDGET = 10_000, 300_000_000

# Rough costs on one core of a server of 2020.
SECONDS_A_TURN_ALONE, SECONDS_A_TURN, SECONDS_A_MOVE_SOLVED = 2e-9, 2e-8, 1.5e-6


@dataclass(frozen=True)
class Forecast:
    game_seconds: float
    solve_seconds: float
    most_games: int | None  # set when games seem never to end
    turns_seen: int

    def games(self, asked: int) -> int:
        return min(asked, self.most_games or asked)

    def warning(self, asked: int) -> str:
        if self.most_games is None or not asked:
            return ""
        seen = (
            f"This game almost never ends: a trial game was going after {self.turns_seen:,} turns."
        )
        if asked <= self.most_games:
            return seen
        return (
            f"{seen} So only {self.most_games:,} of the {asked:,} games are simulated. To simulate "
            f"them all, set turn_limit below {ENDLESS:,}."
        )


def forecast(scenario: Scenario) -> Forecast:
    """Raises InputError if the finish cannot be reached."""
    machine, limit = build_machine(scenario.rules), scenario.turn_limit
    dice, games, total, reachable, most_games = Random(0), 0, 0, False, None
    while most_games is None and (games < FEWEST_GAMES or total < FEWEST_TURNS):
        turns, ending = _trial_game(machine, dice, min(limit, FIRST_LOOK))
        if not reachable and ending in (GOING_ON, UNFINISHED):
            _require_finish(scenario, machine)
        reachable = True
        if ending == GOING_ON and limit > FIRST_LOOK:
            turns, ending = _trial_game(machine, dice, min(limit, LONGEST_LOOK))
        games, total = games + 1, total + (limit if ending == GOING_ON else turns)
        if ending == GOING_ON and turns >= ENDLESS:
            most_games = ENDLESS_BUDGET * games // total

    alone = machine.alone()
    states = min((alone[0] if alone else machine).rough_states, scenario.state_limit)
    return Forecast(
        game_seconds=total / games * (SECONDS_A_TURN_ALONE if alone else SECONDS_A_TURN),
        solve_seconds=0.003
        + (not machine.bag) * states * len(machine.outcomes) * SECONDS_A_MOVE_SOLVED,
        most_games=most_games,
        turns_seen=turns,
    )


def _trial_game(machine: Machine, dice: Random, most_turns: int) -> tuple[int, int]:
    state, turns, ending, lookout = machine.start, 0, GOING_ON, Lookout(machine)
    sources = [(list(source), list(source.values())) for source in machine.sources]
    while ending == GOING_ON and turns < most_turns:
        state, ending, _ = machine.advance(state, dice.choices(*sources[state[SOURCE]])[0])
        turns += state[SOURCE] == 0
        if ending == GOING_ON and turns > FEWEST_TURNS and lookout.is_hopeless(state):
            ending = UNFINISHED
    return turns, ending


def _require_finish(scenario: Scenario, machine: Machine) -> None:
    solo, firsts = machine.alone() or (machine, [machine.start])
    verdicts = {can_finish(solo, first, SEARCH_STEPS) for first in {*map(tuple, firsts)}}
    if True in verdicts or (None in verdicts and not _out_of_reach(machine)):
        return
    message = (
        "The finish cannot be reached: no run of outcomes ends this game. Look at the jumps and "
        "holds on the way, and at rules.finish."
    )
    raise InputError(Fault(message, scenario.file, key="board"))


def _out_of_reach(machine: Machine) -> bool:
    """For games too large to search: whether even the most generous bound finds no way."""
    import numpy as np

    return bool(machine.fewest_turns()(np.array([machine.start]))[0] >= NEVER)
