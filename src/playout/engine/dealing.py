"""Many draws at once, in loops that the compiler turns into vector instructions."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout.engine.jit import inlined
from playout.engine.machine import Row
from playout.engine.stream import PART_SIZE, PARTS, Chance, U, below, mix

LANES = 256  # games at once: few enough for the first-level cache


class Hand(NamedTuple):
    """Room for a random word in each lane, and for its four draws."""

    counters: NDArray[np.uint64]
    words: NDArray[np.uint64]
    parts: NDArray[np.uint16]  # the same bytes as `words`
    picks: NDArray[np.uint16]
    totals: NDArray[np.uint16]  # these two as `odds` gives them
    biased: NDArray[np.uint16]


def can_deal(chance: Chance) -> bool:
    return 0 < len(chance.tokens) < PART_SIZE and np.little_endian


def new_hand(choices: int) -> Hand:
    words = np.zeros(LANES, np.uint64)
    parts = words.view(np.uint16)
    return Hand(words.copy(), words, parts, parts.copy(), *odds(np.full(len(parts), choices)))


def odds(totals: NDArray[np.int64]) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    """For each draw: its number of choices, and the remainder below which a part is biased."""
    return totals.astype(np.uint16), (PART_SIZE % totals).astype(np.uint16)


@inlined
def deal(hand: Hand, chance: Chance) -> None:
    """Set `picks` to what `stream.below` gives for each part of the counters' words."""
    counters, words, parts, picks, totals, biased = hand
    for word in range(LANES):
        words[word] = mix(counters[word], chance.tweak)
    any_biased = np.uint16(0)
    for draw in range(LANES * PARTS):
        product = np.uint32(np.uint32(parts[draw]) * np.uint32(totals[draw]))
        picks[draw] = product >> np.uint32(16)
        any_biased = np.uint16(any_biased | np.uint16(np.uint16(product) < biased[draw]))
    for draw in range(LANES * PARTS if any_biased else 0):
        if np.uint16(parts[draw] * totals[draw]) < biased[draw]:
            word, part = divmod(draw, PARTS)
            picks[draw] = below(words[word], counters[word], part, U(totals[draw]), chance.tweak)


@inlined
def list_set(flags: Row, lanes: Row) -> Any:
    """List the lanes whose flag is not 0, with no branch, and count them."""
    count = U(0)
    for first in range(0, LANES, 8):
        for offset in range(8):  # unrolled
            lanes[count] = first + offset
            count += U(flags[U(first + offset)] != 0)
    return np.int64(count)
