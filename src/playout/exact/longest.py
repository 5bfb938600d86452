"""The longest game that can finish, from the graph alone: no chance is too small to be seen."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csgraph

from playout.exact.chain import Chain


def longest_game(chain: Chain, firsts: list[int]) -> int | None:
    """For seats that take turns through one chain from these states, until the first finishes.

    A joint chain is a single such seat. None when there is no longest, or no finish.
    """
    reached = [
        csgraph.breadth_first_order(chain.turn, s, return_predecessors=False) for s in {*firsts}
    ]
    circles = [chain.on_cycle[states].any() for states in reached]
    stalls = [not chain.live[states].all() for states in reached]
    if any(circles) and all(np.logical_or(circles, stalls)):
        return None
    longest, walks = None, {first: _walk(chain, first) for first in {*firsts}}
    rounds, live = 0, True
    while live:
        now = {first: next(walk) for first, walk in walks.items()}
        for seat, first in enumerate(firsts, 1):
            can_finish, can_go_on, _ = now[first]
            if can_finish:
                longest = rounds * len(firsts) + seat
            if not can_go_on:
                return longest
        rounds, live = rounds + 1, any(later for _, _, later in now.values())
    return longest


def _walk(chain: Chain, first: int) -> Iterator[tuple[bool, bool, bool]]:
    """For each turn: whether a seat can finish on it, can go on, and can finish later."""
    here = chain.starting_in(first)
    while True:
        can_finish = bool(here @ chain.finish)
        here = (chain.backward @ here > 0).astype(float)
        yield can_finish, bool(here.any()), bool(here @ chain.live)
