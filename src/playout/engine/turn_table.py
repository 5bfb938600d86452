"""The fast path: turns looked up in a table that `step` filled in.

It serves games in which seats play in order, and a turn moves one piece by where it stands, the
outcome, and which of a few spaces are taken. A *node* of the table is such a turn. It names two
spaces to probe: if either is taken, a child node holds the turn as it then goes. Visits to nodes
are counted, and turned into events afterwards. A game that meets anything else is handed over to
the general kernel, which plays it again from its first draw.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout.engine.batch import Steps
from playout.engine.jit import kernel
from playout.engine.machine import Row
from playout.engine.stream import (
    GAMMA,
    PART_BITS,
    PART_MASK,
    PARTS,
    Chance,
    U,
    first_counter,
    is_biased,
    mix,
)

# In place of a space in `TurnTable.to`. Spaces lie below both.
HAND_OVER, WINS = 0xFFFE, 0xFFFF
# What `play_by_table` leaves in `totals`.
HANDED_OVER, REFILLS, LONGEST, LONGEST_GAME, TOTALS = range(5)
RING = 16  # at least the number of seats


class TurnTable(NamedTuple):
    """The first turn from space s with outcome o is node `s * outcomes + o`."""

    outcomes: int
    firsts: NDArray[np.uint16]  # each seat's first space
    to: NDArray[np.uint16]  # by node
    probes: NDArray[np.uint16] | None  # [node, 2]; None when pieces never meet
    children: NDArray[np.uint32]  # by node: the child for its first probe; the next for its second
    steps: Steps  # a row for each node


@kernel
def play_by_table(
    outcomes: int,
    firsts: Row,
    to: Row,
    probes: Any,
    children: Row,
    chance: Chance,
    bag: Any,
    patience: int,
    numbers: Row,
    counts: Any,
    scratch: Any,
) -> None:
    """Play the games of these numbers. `probes` and `bag` may be None, which compiles them away.

    Unsigned indices spare numba's test for negative ones, which would be a third of the work.
    """
    visits, lengths, handed_over, totals = counts
    ring, taken = scratch  # the piece that plays turn t is on ring[t % RING]
    seats, tokens, one, wrap = U(len(firsts)), chance.tokens, U(1), U(RING - 1)
    full = U(len(tokens))
    for number in numbers:
        for seat in range(len(firsts)):
            ring[seat] = firsts[seat]
            if probes is not None:
                taken[firsts[seat]] += 1
        if bag is not None:
            for index in range(len(tokens)):
                bag[index] = tokens[index]
        counter, left, turns, at = first_counter(chance, number), full, U(0), U(0)
        while at < U(HAND_OVER) and turns < U(patience):
            counter += GAMMA
            word = mix(counter, chance.tweak)
            for _ in range(PARTS):
                if bag is not None and left == 0:
                    left = full
                    totals[REFILLS] += 1
                product = (word & PART_MASK) * left
                word >>= PART_BITS
                if is_biased(product, left):
                    continue
                pick = product >> PART_BITS
                if bag is None:
                    outcome = tokens[pick]
                else:
                    left -= one
                    outcome = bag[pick]
                    bag[pick], bag[left] = bag[left], outcome
                origin = U(ring[turns & wrap])
                node = origin * U(outcomes) + outcome
                if probes is not None:
                    taken[origin] -= 1
                    while taken[probes[node, 0]] | taken[probes[node, 1]]:
                        node = U(children[node]) + U(taken[probes[node, 0]] == 0)
                visits[node] += 1
                at = U(to[node])
                ring[(turns + seats) & wrap] = at
                turns += one
                if probes is not None:
                    taken[at] += 1
                if at >= U(HAND_OVER):
                    break
        if probes is not None:
            for seat in range(len(firsts)):
                taken[ring[(turns + U(seat)) & wrap]] = 0
        if at == U(WINS):
            lengths[turns] += 1
            if turns > U(totals[LONGEST]):
                totals[LONGEST], totals[LONGEST_GAME] = turns, number
        else:
            handed_over[totals[HANDED_OVER]] = number
            totals[HANDED_OVER] += 1
