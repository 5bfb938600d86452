"""A scenario: one game with every setting resolved."""

from dataclasses import dataclass
from typing import Any

from playout.rules.collect import Collect
from playout.rules.race import Race

Rules = Race | Collect

TURN_LIMIT = 100_000
STATE_LIMIT = 2_000_000


@dataclass(frozen=True)
class Scenario:
    """The rules that are played, and the words and limits that go with them."""

    game: str  # the game file's name, without folder or ending
    title: str
    rules: Rules
    document: dict[str, Any]  # a game file that gives these same rules, as plain JSON data
    file: str = ""  # where the game was read, as messages name it
    description: str = ""
    turn_name: str = "turn"
    turn_limit: int = TURN_LIMIT
    state_limit: int = STATE_LIMIT
    seconds_per_turn: float | None = None

    @property
    def players(self) -> int:
        return self.rules.players
