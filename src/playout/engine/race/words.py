"""A race's turns and states, in words."""

from collections.abc import Sequence

from playout.engine.machine import JUMP, LANDING, Mark
from playout.engine.race import layout as L
from playout.rules.race import Race

# How a piece comes to its next landing, by the mark before it.
_LEADS = {
    JUMP: "jumps to",
    L.SHORTCUT: "takes the shortcut to",
    L.BUMPED: "goes on to",
    L.REPEATED: "moves again to",
    L.BOUNCED: "bounces back to",
}


def place(race: Race, number: int) -> str:
    if number in (race.start, race.length):
        return "the start" if number == race.start else "the finish"
    space = race.space(number)
    known_as = space.name or space.color
    return f"{number} ({known_as})" if known_as else str(number)


def label(race: Race, state: Sequence[int]) -> str:
    at, _, held, streak = state[L.PIECES : L.PIECES + L.PIECE]
    name = race.space(at).name
    words = f"{at} ({name})" if name else str(at)
    return words + (", held" if held else "") + (f", {streak} in a row" if streak else "")


def tell(race: Race, before: Sequence[int], after: Sequence[int], marks: list[Mark]) -> str:
    piece = L.PIECES + before[L.SEAT] * L.PIECE
    origin, at = before[piece + L.AT], after[piece + L.AT]
    kinds = [mark.kind for mark in marks]
    parts: list[str] = []
    lead = f"moves from {place(race, origin)} to"
    for kind, where in marks:
        lead = _LEADS.get(kind, lead)
        if kind == LANDING:
            parts.append(f"{lead} {place(race, where)}")
            lead = "then to"
        elif kind == L.BUMPED:
            parts.append("finds it taken")
        elif kind == L.DISPLACED:
            sent_to = after[L.PIECES + where * L.PIECE + L.AT]
            parts.append(f"sends seat {where + 1} to {place(race, sent_to)}")
        elif kind == L.SENT_BACK:
            parts.append(f"makes {race.send_back_after} in a row and goes back to the start")
        elif kind == L.WAITS:
            parts.append("waits on the start")
        elif kind == L.BLOCKED and L.BUMPED not in kinds:
            held = before[piece + L.HELD] == L.UNTIL_OUTCOME and LANDING not in kinds
            parts.append(f"{'is held on' if held else 'would overshoot from'} {place(race, at)}")
        elif kind == L.BLOCKED:
            parts.append(f"stays on {place(race, at)}")
    if not parts:
        parts.append(f"stays on {place(race, at)}")
    if after[piece + L.HELD] and LANDING in kinds and L.BLOCKED not in kinds:
        parts.append("is held there")
    if L.EXTRA_TURN in kinds:
        parts.append("goes again")
    missing = [where + 1 for kind, where in marks if kind == L.MISSED_TURN]
    passed = [
        f"Seat {seat} misses {_turns(missing.count(seat))}." for seat in dict.fromkeys(missing)
    ]
    return " ".join([", ".join(parts) + ".", *passed])


def _turns(count: int) -> str:
    return "a turn" if count == 1 else f"{count} turns"
