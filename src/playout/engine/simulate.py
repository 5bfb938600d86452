"""Play ranges of games, each by the fastest kernel that can, and count what happens."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, reduce
from itertools import groupby
from operator import add, itemgetter
from threading import get_ident
from time import thread_time
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from playout.engine import kernels, stream
from playout.engine.answer import Answer
from playout.engine.batch import STATE, Stepper
from playout.engine.counts import Counts
from playout.engine.dealing import LANES, can_deal
from playout.engine.families import build_machine
from playout.engine.kernels import ENDING, FIRST_KIND, TURNS
from playout.engine.lanes import side_by_side
from playout.engine.machine import ENDING_NAMES, ENDINGS, REFILL, TIE, UNFINISHED
from playout.engine.turn_table import Tally, TurnTable
from playout.rules.identity import rules_key
from playout.rules.scenario import Scenario

SAMPLE = 1_000  # the first games, from which the spread of events is taken
TRIAL = 64  # games played to choose a kernel
TURNS_A_CALL = 30_000_000  # compiled code does not see Ctrl-C, so it must come back often
MOST_GAMES_A_CALL = 1_000_000
BY_STEP_COST = 10  # against a turn from a table
HOPELESS_STATES = 64
_COUNTING = np.arange(MOST_GAMES_A_CALL)  # made once, as that takes a twentieth of a batch's time

Item = TypeVar("Item")
Done = TypeVar("Done")
Progress = Callable[[int], object]


class Simulator:
    """One scenario and seed. Which kernel plays a game, and on which thread, changes no count."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.machine = build_machine(scenario.rules)
        self.stepper = Stepper(self.machine)
        self.chance = stream.build_chance(self.machine, rules_key(scenario.rules), seed)
        self.turn_limit = scenario.turn_limit
        self.kernel_seconds: defaultdict[int, float] = defaultdict(float)  # by thread
        trial, _ = self.record(np.arange(1, 4))
        if trial[:, TURNS].sum() < TURNS_A_CALL // TRIAL:
            trial, _ = self.record(np.arange(1, TRIAL + 1))
        self.longest_trial = int(trial[:, TURNS].max())
        longest = trial[trial[:, ENDING] != UNFINISHED, TURNS].max(initial=0)
        # The fast path hands over a game that takes more turns than this.
        self.patience = min(max(8 * int(longest), 256), self.turn_limit)
        at_once = TURNS_A_CALL * len(trial) // int(trial[:, TURNS].sum())
        self.games_a_call = min(max(at_once, 1), MOST_GAMES_A_CALL)

    def batches(self, numbers: range, by_step: bool = False) -> Iterator[range]:
        slow = by_step or len(numbers) <= SAMPLE or self.table is None
        size = max(self.games_a_call // (BY_STEP_COST if slow else 1), 1)
        return (numbers[n : n + size] for n in range(0, len(numbers), size))

    def play(
        self, ranges: Iterable[range], threads: int = 1, progress: Progress = lambda games: None
    ) -> Iterator[Counts]:
        """The counts of each range of game numbers. `progress` is told how many more are done."""

        def work(task: tuple[int, range]) -> tuple[int, Counts]:
            return task[0], reduce(add, self._play_batch(task[1]))

        def told(counts: Counts) -> Counts:
            progress(counts.games)
            return counts

        tasks = ((n, batch) for n, numbers in enumerate(ranges) for batch in self.batches(numbers))
        for _, done in groupby(_on_threads(work, tasks, threads), key=itemgetter(0)):
            yield reduce(add, (told(counts) for _, counts in done))

    def _play_batch(self, batch: range) -> Iterator[Counts]:
        by_table = batch[max(SAMPLE + 1 - batch.start, 0) :]
        if by_table and self.table is not None:
            counts, handed_over = self.count_by_table(self.table, by_table)
            yield counts
            by_step = np.concatenate([np.arange(batch.start, by_table.start), handed_over])
        else:
            by_step = np.arange(batch.start, batch.stop)
        if len(by_step):
            yield self.count_by_step(by_step)

    @cached_property
    def table(self) -> TurnTable | None:
        """The table of turns, if it sees most games through, and a batch fills the lanes."""
        if not can_deal(self.chance) or self.games_a_call < LANES:
            return None
        table = self.machine.turn_table()
        if table is None:
            return None
        _, handed_over = self.count_by_table(table, range(1, TRIAL + 1))
        return table if len(handed_over) <= TRIAL // 2 else None

    def record(self, numbers: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Play by `step` itself: a record for each game, and the marks of them all."""
        machine = self.machine
        records = np.zeros((len(numbers), FIRST_KIND + machine.kinds), np.int64)
        tally = np.zeros((machine.kinds, machine.places), np.int64)
        start = np.array(machine.start, STATE)
        scratch = (
            start.copy(),
            self.stepper.new_marks(),
            self.chance.tokens.copy(),
            self.stepper.search_space(HOPELESS_STATES),
        )
        tables, limit = self.stepper.tables, self.turn_limit
        with self._timed(numbers):
            kernels.play_games(tables, self.chance, start, limit, numbers, records, tally, scratch)
        return records, tally

    def count_by_step(self, numbers: NDArray[np.int64]) -> Counts:
        records, tally = self.record(numbers)
        finished = records[:, ENDING] != UNFINISHED
        if not finished.any():
            tally[:] = 0
        elif not finished.all():  # rare, so their marks are taken out again rather than kept apart
            tally -= self.record(numbers[~finished])[1]
        turns = records[finished, TURNS]
        sample = records[finished & (numbers <= SAMPLE), FIRST_KIND:]
        return Counts(
            lengths=np.bincount(turns),
            endings=np.bincount(records[:, ENDING], minlength=ENDINGS),
            marks=tally.ravel(),
            sample=np.concatenate([[len(sample)], sample.sum(axis=0), (sample**2).sum(axis=0)]),
            longest_game=int(numbers[finished][turns == turns.max()].min()) if len(turns) else 0,
        )

    def count_by_table(self, table: TurnTable, numbers: range) -> tuple[Counts, NDArray[np.int64]]:
        """The counts of the games that the table sees through, and the numbers of the others."""
        chance, first = stream.skip_games(self.chance, numbers.start), numbers.start
        found = self._look_up(table, chance, _COUNTING[: len(numbers)])
        visits, lengths, handed_over, (most, longest_game) = found
        handed_over, lengths[0] = handed_over[: lengths[0]], 0
        if len(handed_over):
            visits -= self._look_up(table, chance, handed_over).visits
        lengths = lengths[: most + 1 if most else 0]
        before_last = np.arange(len(lengths)) - 1  # turns
        tally = self.stepper.tally(table.steps, visits)
        if self.chance.bag:
            tally[REFILL, 0] = lengths @ (before_last // len(self.chance.tokens))
        endings = np.zeros(ENDINGS, np.int64)
        np.add.at(endings, before_last % self.machine.players, lengths)
        sample = np.zeros(1 + 2 * self.machine.kinds, np.int64)
        longest_game = first + int(longest_game) if most else 0
        return Counts(lengths, endings, tally.ravel(), sample, longest_game), first + handed_over

    def _look_up(
        self, table: TurnTable, chance: stream.Chance, numbers: NDArray[np.int64]
    ) -> Tally:
        tally = Tally(
            visits=np.zeros(len(table.to), np.int64),
            lengths=np.zeros(self.patience + 1, np.int64),
            handed_over=np.empty_like(numbers),
            longest=np.zeros(2, np.int64),
        )
        with self._timed(numbers):
            side_by_side(table, chance, self.patience, numbers, tally)
        return tally

    @contextmanager
    def _timed(self, numbers: NDArray[np.int64]) -> Iterator[None]:
        began = thread_time()
        yield
        if len(numbers) > TRIAL:  # a trial also loads the kernel, or compiles it
            self.kernel_seconds[get_ident()] += thread_time() - began


def _on_threads(
    work: Callable[[Item], Done], items: Iterable[Item], threads: int
) -> Iterator[Done]:
    """Map in order, with only a few items under way, so that memory and Ctrl-C wait on no more."""
    if threads == 1:
        yield from map(work, items)
        return
    under_way: deque[Future[Done]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            under_way.append(pool.submit(work, item))
            if len(under_way) > 2 * threads:
                yield under_way.popleft().result()
        yield from (future.result() for future in under_way)


def simulate(
    scenario: Scenario,
    games: int,
    seed: int,
    threads: int = 1,
    progress: Progress = lambda games: None,
) -> Answer:
    """Play games 1 to `games`."""
    simulator = Simulator(scenario, seed)
    (counts,) = simulator.play([range(1, games + 1)], threads, progress)
    return counts.answer(simulator.machine)


def records(scenario: Scenario, games: int, seed: int) -> Iterator[dict[str, NDArray[Any]]]:
    """A row for each game, a batch of columns at a time."""
    simulator, names = Simulator(scenario, seed), np.array(ENDING_NAMES)
    for batch in simulator.batches(range(1, games + 1), by_step=True):
        numbers = np.arange(batch.start, batch.stop)
        rows, _ = simulator.record(numbers)
        endings, events = rows[:, ENDING], simulator.machine.events
        yield {
            "game_number": numbers,
            "turns": rows[:, TURNS],
            "ending": names[endings],
            "winner": np.where(endings < TIE, endings + 1, 0),
            **{event: rows[:, FIRST_KIND + kind] for event, kind in events.items()},
        }
