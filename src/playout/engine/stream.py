"""The random stream of one game, and how it is turned into outcomes.

Word j of game i is `mix(mix(key + i·GAMMA) + j·GAMMA)`, with SplitMix64's constants (Steele, Lea
and Flood, 2014) and a second key folded into `mix`. Both keys hash the seed and the rules. A word
gives four 16-bit parts, low part first, and a draw takes one by Lemire's method (2019), which
rejects the few values that would bias it.

Like `step`, these functions run both compiled and as they are.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout.engine.machine import Machine, Row
from playout.fingerprint import digest

STREAM_VERSION = 1

Word = Any  # a numpy.uint64
U = np.uint64
GAMMA = U(0x9E3779B97F4A7C15)
PARTS, PART_BITS, PART_MASK, PART_SIZE = 4, U(16), U(0xFFFF), 1 << 16

# The cells of a stream in progress.
COUNTER, TWEAK, WORD, PARTS_LEFT, CELLS = range(5)


class Chance(NamedTuple):
    """A machine's sources of chance, padded to one width, and the keys of its streams."""

    outcomes: NDArray[np.int32]  # [source, slot]; -1 pads
    running_weights: NDArray[np.int64]  # [source, slot]; padded with the total
    tokens: NDArray[np.uint16]  # source 0, an outcome for each unit of weight; empty if too many
    bag: bool
    key: np.uint64
    tweak: np.uint64


def build_chance(machine: Machine, rules_key: str = "", seed: int = 0) -> Chance:
    shape = len(machine.sources), max(map(len, machine.sources))
    outcomes, weights = np.full(shape, -1, np.int32), np.zeros(shape, np.int64)
    for row, source in enumerate(machine.sources):
        outcomes[row, : len(source)] = list(source)
        weights[row, : len(source)] = list(source.values())
    few = weights[0].sum() <= PART_SIZE
    tokens = np.repeat(outcomes[0], weights[0] if few else 0).astype(np.uint16)
    key, tweak = (U(int(digest(STREAM_VERSION, seed, rules_key, n)[:16], 16)) for n in range(2))
    return Chance(outcomes, weights.cumsum(axis=1), tokens, machine.bag, key, tweak)


def mix(counter: Word, tweak: Word) -> Word:
    z = (counter ^ (counter >> U(30))) * U(0xBF58476D1CE4E5B9) ^ tweak
    z = (z ^ (z >> U(27))) * U(0x94D049BB133111EB)
    return z ^ (z >> U(31))


def first_counter(chance: Chance, number: int) -> Word:
    return mix(chance.key + U(number) * GAMMA, chance.tweak)


def is_biased(product: Word, total: Word) -> bool:
    """Whether a part must be rejected, given its product with the number of choices."""
    low = product & PART_MASK
    return bool(low < total and low < U(PART_SIZE) % total)


def begin(chance: Chance, number: int, stream: Row, bag: Row) -> int:
    """Set up game `number`, and give the count of tokens in the bag."""
    stream[COUNTER], stream[TWEAK], stream[PARTS_LEFT] = (
        first_counter(chance, number),
        chance.tweak,
        0,
    )
    if chance.bag:
        for index in range(len(chance.tokens)):
            bag[index] = chance.tokens[index]
    return len(chance.tokens)


def next_part(stream: Row) -> Word:
    if not stream[PARTS_LEFT]:
        stream[COUNTER] += GAMMA
        stream[WORD], stream[PARTS_LEFT] = mix(stream[COUNTER], stream[TWEAK]), PARTS
    part = stream[WORD] & PART_MASK
    stream[WORD] >>= PART_BITS
    stream[PARTS_LEFT] -= U(1)
    return part


def below(stream: Row, total: int) -> Any:
    """A number from 0 to `total` - 1, each as likely as the others."""
    while total <= PART_SIZE:
        product = next_part(stream) * U(total)
        if not is_biased(product, U(total)):
            return np.int64(product >> PART_BITS)
    while True:
        wide = U(0)
        for _ in range(PARTS):
            wide = wide << PART_BITS | next_part(stream)
        if wide >= (~U(total) + U(1)) % U(total):  # 2**64 mod total
            return np.int64(wide % U(total))


def draw(chance: Chance, source: int, stream: Row, bag: Row, left: int) -> tuple[int, int, bool]:
    """The next outcome, the tokens then left in the bag, and whether it had to be refilled."""
    if source == 0 and chance.bag:
        refilled = left == 0
        last = (len(chance.tokens) if refilled else left) - 1
        pick = below(stream, last + 1)
        bag[pick], bag[last] = bag[last], bag[pick]  # Fisher and Yates, one draw at a time
        return int(bag[last]), last, refilled
    pick = below(stream, chance.running_weights[source, -1])
    if source == 0 and len(chance.tokens):
        return int(chance.tokens[pick]), left, False
    slot = 0
    while pick >= chance.running_weights[source, slot]:
        slot += 1
    return int(chance.outcomes[source, slot]), left, False
