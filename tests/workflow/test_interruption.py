"""Killed runs, full disks, damaged files and runs that meet."""

import os
import resource
import shutil
import signal

import pyarrow.parquet as pq
import pytest

import playout

LONG = "experiments: {long: {game: hi-ho-cherry-o, games: 40_000_000}}"


def forget_jobs(study):
    """As if the run had stopped just before the jobs summed their shards."""
    shutil.rmtree(study.results / "store/builds")
    shutil.rmtree(study.results / "store/jobs/simulate")


def test_after_ctrl_c_and_kill_9_the_same_command_finishes_the_work(study, first_run):
    study.config.write_text(LONG)
    for stop in (signal.SIGINT, signal.SIGKILL):
        before = len(study.shards())
        with study.running(until=lambda before=before: len(study.shards()) > before) as run:
            os.killpg(run.pid, stop)
            assert run.wait() != 0
        printed = (study.folder / "run.log").read_text()
        assert "Traceback" not in printed
        assert stop == signal.SIGKILL or "run the same command to go on" in printed
        assert study.published() == first_run.published()
    finished = study.shards()
    study.command("playout", "run")
    assert finished.items() < study.shards().items()
    unbroken = playout.simulate(playout.load_game("hi-ho-cherry-o"), 40_000_000)
    lengths = study.table("lengths").query("method == 'simulated'")
    assert list(lengths["count"]) == list(unbroken.lengths["count"])


def test_a_second_run_in_the_same_folder_is_turned_away(study):
    study.config.write_text(LONG)
    before = len(study.shards())
    with study.running(until=lambda: len(study.shards()) > before) as run:
        os.killpg(run.pid, signal.SIGSTOP)
        assert "Another run is using results" in study.snakemake(status=2)
        assert "Another run is using results" in study.command("playout", "prune", status=2)


def test_a_full_disk_leaves_the_last_results_and_the_next_run_finishes(study, first_run):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    study.edit("config/config.yaml", "seed: 7", "seed: 7\ntitle: A new title")
    printed = study.command("playout", "run", status=1, preexec_fn=small_disk)
    assert "Finished work is kept" in printed
    assert study.published() == first_run.published()
    with study.watch() as simulated:
        study.command("playout", "run")
    assert simulated == []
    assert b"A new title" in study.published()["report.html"]
    assert study.published("tables/*") == first_run.published("tables/*")


def test_truncated_and_foreign_files_are_named_and_never_summed(study, first_run):
    cut, foreign, good = sorted(study.shards())
    cut.write_bytes(cut.read_bytes()[:-100])
    shutil.copy(good, foreign)
    forget_jobs(study)
    first, second, _ = study.results.glob("store/jobs/solve/*")
    shutil.copy(second, first)
    with study.watch() as simulated:
        printed = study.snakemake()
    for path in (cut, foreign, first):
        assert f"{path.relative_to(study.folder)} is not used" in printed
    assert len(simulated) == 2
    assert study.published() == first_run.published()


def test_a_newer_format_is_refused_by_name_and_left_alone(study, first_run):
    shard = next(iter(study.shards()))
    table = pq.read_table(shard)
    pq.write_table(table.replace_schema_metadata({"playout.format_version": "2"}), shard)
    newer = shard.read_bytes()
    forget_jobs(study)
    assert f"{shard.relative_to(study.folder)} has format version 2" in study.snakemake(status=1)
    assert shard.read_bytes() == newer
    assert study.published() == first_run.published()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--config", "games=2.5"], "whole number"),
        (["--config", "players=3"], "only games=N and results=DIR"),
        (["--config", "results={x}"], "braces"),
        (["--config", "results=Snakefile"], "cannot be written in Snakefile"),
        (["--configfile", "bad.yaml"], "bad.yaml, line 1"),
        (["--configfile", "stuck.yaml"], "The finish cannot be reached"),
    ],
)
def test_bad_input_stops_a_run_before_any_job(study, first_run, arguments, message):
    (study.folder / "bad.yaml").write_text("experiments: {a: {game: goos}}")
    (study.folder / "stuck.yaml").write_text(
        "experiments: {a: {game: little, set: {chance.dice: 1d1}, sweep: {board.length: [11, 12]}}}"
    )
    printed = study.snakemake(*arguments, status=2)
    assert message in printed
    assert "localrule" not in printed
    assert study.published() == first_run.published()
