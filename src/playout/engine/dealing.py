"""Many draws at once, in loops that the compiler turns into vector instructions."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout.engine.jit import inlined
from playout.engine.machine import Row
from playout.engine.stream import PART_SIZE, PARTS, Chance, U, below, mix


class Hand(NamedTuple):
    """Room for some random words, and for the four draws of each."""

    counters: NDArray[np.uint64]
    words: NDArray[np.uint64]
    parts: NDArray[np.uint16]  # the same bytes as `words`
    picks: NDArray[np.uint16]


def can_deal(chance: Chance) -> bool:
    return 0 < len(chance.tokens) < PART_SIZE and np.little_endian


def new_hand(words: int) -> Hand:
    room = np.zeros(words, np.uint64)
    return Hand(room.copy(), room, room.view(np.uint16), room.view(np.uint16).copy())


def odds(totals: NDArray[np.int64]) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    """For each draw: its number of choices, and the remainder below which a part is biased."""
    return totals.astype(np.uint16), (PART_SIZE % totals).astype(np.uint16)


@inlined
def deal(hand: Hand, size: int, totals: Row, biased: Row, chance: Chance) -> None:
    """Set `picks` to what `stream.below` gives for each part of the first `size` counters."""
    counters, words, parts, picks = hand
    for word in range(size):
        words[word] = mix(counters[word], chance.tweak)
    any_biased = np.uint16(0)
    for draw in range(size * PARTS):
        product = np.uint32(np.uint32(parts[draw]) * np.uint32(totals[draw]))
        picks[draw] = product >> np.uint32(16)
        any_biased = np.uint16(any_biased | np.uint16(np.uint16(product) < biased[draw]))
    for draw in range(size * PARTS if any_biased else 0):
        if np.uint16(parts[draw] * totals[draw]) < biased[draw]:
            word, part = divmod(draw, PARTS)
            picks[draw] = below(words[word], counters[word], part, U(totals[draw]), chance.tweak)
