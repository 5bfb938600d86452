"""A race, as the simulator, the solver and the replay see it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from playout.engine.machine import JUMP, REFILL, Machine, Mark
from playout.engine.race import layout as L
from playout.engine.race import words
from playout.engine.race.step import step
from playout.engine.race.tables import lay_out
from playout.rules.identity import ordered_outcomes
from playout.rules.race import Race

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from playout.engine.turn_table import TurnTable

EVENTS = {
    "backward": L.BACKWARD,
    "bumped": L.BUMPED,
    "shortcut": L.SHORTCUT,
    "jump": JUMP,
    "blocked": L.BLOCKED,
    "refill": REFILL,
    "missed_turn": L.MISSED_TURN,
    "extra_turn": L.EXTRA_TURN,
}


class RaceMachine(Machine):
    step = staticmethod(step)
    tables: L.Tables
    cooperative = False
    events = EVENTS
    kinds = L.KINDS

    def __init__(self, race: Race) -> None:
        outcomes = ordered_outcomes(race)
        self.race = race
        self.tables = lay_out(race, outcomes)
        self.players = race.players
        self.firsts = [race.head_start.get(seat + 1, race.start) for seat in range(race.players)]
        self.start = first_state(self.firsts)
        self.outcomes = [outcome.name for outcome in outcomes]
        self.sources = [{index: outcome.weight for index, outcome in enumerate(outcomes)}]
        self.bag = not race.replace
        self.spaces = race.length + 1
        self.places = max(self.spaces, race.players)
        self.rough_states = race.players * race.length**race.players
        # A move passes a space at most twice while it repeats and once while it settles, and
        # notes two marks there. A seat is passed over for each turn that anyone owes.
        times = max(effect[L.TIMES] for effect in self.tables.effects)
        moving = times * (6 * self.spaces + race.players + 8)
        self.most_marks = moving + race.players * (race.players * self.most_owed + 2) + 8

    @property
    def most_owed(self) -> int:
        """The most turns that one turn can cost."""
        by_effect: int = max(effect[L.MISSES] for effect in self.tables.effects)
        by_space: int = max(space[L.COSTS] for space in self.tables.spaces)
        return by_effect + by_space

    def has(self, column: int, *values: int) -> bool:
        """Whether any space has one of these values."""
        return any(space[column] in values for space in self.tables.spaces)

    def outcome_named(self, name: str, source: int) -> int | None:
        """Faces may come in any order, and a sum stands for its rolls if they all play alike."""
        found = super().outcome_named(name, source)
        faces = _faces(name)
        if found is not None or not faces:
            return found
        rolls = {outcome: _faces(roll) for outcome, roll in enumerate(self.outcomes)}
        alike = [o for o, roll in rolls.items() if roll and faces in (roll, [sum(roll)])]
        t = self.tables
        roles = {
            str([(t.effects[row[o]], f[o]) for row, f in zip(t.effect_of, t.frees, strict=True)])
            for o in alike
        }
        return alike[0] if len(roles) == 1 else None

    def alone(self) -> tuple[Machine, list[list[int]]] | None:
        if (
            self.race.end != "first"
            or self.most_owed
            or self.has(L.OCCUPIED, L.SKIP, L.STAY, L.SWAP, L.SEND_HOME)
            or self.has(L.HOLD, L.UNTIL_RELIEVED)
            or self.has(L.GIVES_EXTRA, True)
            or any(effect[L.EXTRA] for effect in self.tables.effects)
        ):
            return None
        solo = RaceMachine(replace(self.race, players=1, head_start={}))
        return solo, [first_state([space]) for space in self.firsts]

    def turn_table(self) -> "TurnTable | None":
        from playout.engine.race.tabulate import tabulate

        return tabulate(self)

    def fewest_turns(self) -> Callable[["NDArray[Any]"], "NDArray[Any]"]:
        from playout.engine.race.bound import FewestTurns

        return FewestTurns(self)

    def seat(self, state: Sequence[int], turns: int) -> int:
        return state[L.SEAT]

    def shown(self, state: Sequence[int]) -> tuple[int, ...]:
        return tuple(state[L.PIECES + L.AT :: L.PIECE])

    def label(self, state: Sequence[int]) -> str:
        return words.label(self.race, state)

    def tell(
        self, before: Sequence[int], after: Sequence[int], drawn: str, marks: list[Mark]
    ) -> str:
        return words.Telling(self.race, before, after, drawn, marks).sentences()


def first_state(spaces: list[int]) -> list[int]:
    return [0, 0, L.NOBODY, *(cell for space in spaces for cell in (space, 0, 0, 0))]


def _faces(name: str) -> list[int]:
    parts = [part.strip() for part in name.split("+")]
    return sorted(map(int, parts)) if all(p.isdecimal() and len(p) < 9 for p in parts) else []
