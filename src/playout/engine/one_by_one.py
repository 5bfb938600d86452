"""Games played from a table of turns one after the other: for pieces that meet, or a bag."""

from typing import Any

import numpy as np

from playout.engine.dealing import deal, new_hand, odds
from playout.engine.jit import inlined, kernel
from playout.engine.machine import Row
from playout.engine.stream import GAMMA, PARTS, Chance, U, first_counter, take
from playout.engine.turn_table import Tally, TurnTable, count_game

WORDS = 16  # dealt at a time
DRAWS = WORDS * PARTS


@inlined
def look_ahead(table: TurnTable, probes: Row, taken: Row, node: Any) -> Any:
    """The node that holds this turn, given the spaces that are taken."""
    while taken[probes[node + node]] | taken[probes[node + node + U(1)]]:
        node = U(table.children[node]) + U(taken[probes[node + node]] == 0)
    return node


@kernel
def play_one_by_one(
    table: TurnTable,
    probes: Any,
    bag: Any,
    chance: Chance,
    patience: int,
    numbers: Row,
    tally: Tally,
    scratch: Any,
) -> None:
    """A `probes` or `bag` that is None is compiled away."""
    track, taken, hand, (totals, biased) = scratch  # track[t]: the piece that plays turn t
    seats, ahead, tokens = len(table.firsts), track[len(table.firsts) :], chance.tokens
    for number in numbers:
        counter, turns, at = first_counter(chance, number), U(0), U(0)
        for seat in range(seats):
            track[seat] = table.firsts[seat]
            if probes is not None:
                taken[track[seat]] += 1
        if bag is not None:
            for index in range(len(bag)):
                bag[index] = tokens[index]
        while at < table.hand_over and turns < U(patience):
            for word in range(WORDS):
                hand.counters[word] = counter + U(word + 1) * GAMMA
            counter += U(WORDS) * GAMMA
            deal(hand, WORDS, totals[turns:], biased[turns:], chance)
            for draw in range(DRAWS):
                pick, origin = hand.picks[draw], U(track[turns])
                outcome = tokens[pick] if bag is None else take(bag, pick, U(totals[turns] - 1))
                node = origin + outcome
                if probes is not None:
                    taken[origin] -= 1
                    node = look_ahead(table, probes, taken, node)
                tally.visits[node] += 1
                ahead[turns] = at = U(table.to[node])
                turns += U(1)
                if probes is not None:
                    taken[at] += 1
                if at >= table.hand_over:
                    break
        if probes is not None:
            for seat in range(seats):
                taken[track[turns + U(seat)]] = 0
        count_game(tally, number, turns, at == table.wins and turns <= U(patience))


def one_by_one(table: TurnTable, chance: Chance, patience: int, numbers: Row, tally: Tally) -> None:
    size, turns = len(chance.tokens), np.arange(patience + DRAWS)
    scratch = (
        np.zeros(len(turns) + len(table.firsts), np.uint32),
        np.zeros(table.wins + 1, np.uint8),
        new_hand(WORDS),
        odds(size - turns % size * chance.bag),
    )
    # Padded, so that copying a bag takes whole vectors.
    padded = np.pad(chance.tokens, (0, -size % 64))
    bag = padded.copy() if chance.bag else None
    chance = chance._replace(tokens=padded)
    play_one_by_one(
        table.for_kernels(), table.probes, bag, chance, patience, numbers, tally, scratch
    )
