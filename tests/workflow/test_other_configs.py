"""Configs other than the default, and what users type in them."""

import pandas as pd

from playout.pipeline.layout import folder_names

HOSTILE = """
experiments:
  "../../{x} $(touch pwned) <b>":
    game: little
    games: 500
    keep_games: true
    set: {title: "=1+1 $a_b$ <script>alert(1)</script>", turn_limit: 6}
    sweep: {board.special.5.name: [a/b, A/b, "=no"]}
"""


def test_switching_configs_leaves_nothing_of_the_other_and_text_stays_text(study, first_run):
    (study.folder / "autre étude.yaml").write_bytes(HOSTILE.encode("utf-16"))
    outside = set(study.folder.parent.rglob("*"))
    study.command("playout", "run", "--configfile", "autre étude.yaml")
    written = set(study.folder.parent.rglob("*")) - outside
    assert all({"results", ".snakemake"} & set(path.parts) for path in written)

    summary = study.table("summary")
    assert set(summary["experiment"]) == {"../../{x} $(touch pwned) <b>"}
    assert list(summary["board.special.5.name"].unique()) == ["a/b", "A/b", "=no"]
    files = study.published()
    assert b'"\'=no"' in files["tables/summary.csv"]
    assert b"<script>alert" not in files["report.html"]
    assert b"Cherry" not in files["report.html"]
    assert len(list((study.results / "figures").iterdir())) == 1

    (kept,) = (study.results / "games").iterdir()
    games = pd.read_parquet(kept).query("scenario == 'board.special.5.name=a/b'")
    assert list(games["game_number"]) == list(range(1, 501))
    assert games["turns"].mean() == summary.loc[0, "mean_turns"]
    assert 0 < games["winner"].isna().mean() == summary.loc[0, "unfinished_probability"]

    with study.watch() as simulated:
        study.snakemake()
    assert simulated == []
    assert study.published() == first_run.published()
    assert not list(study.results.glob("games/*"))


def test_a_configfile_runs_instead_of_the_default_into_another_folder(study, first_run):
    (study.folder / "mine.yaml").write_text(
        "experiments:\n  2024_1: {game: hi-ho-cherry-o, games: 0}\n"
        "  no: {game: candy-land-83, games: 0, players: 2}\n"
    )
    study.snakemake("--configfile", "mine.yaml", "--config", "results=2024_1")
    assert study.published() == first_run.published()
    study.results = study.folder / "2024_1"
    summary = study.table("summary")
    assert summary[["experiment", "method"]].to_numpy().tolist() == [["2024_1", "exact"]]
    assert study.shards() == {}
    assert b"without replacement" in study.published()["report.html"]


def test_a_large_sweep_shares_jobs_and_still_keeps_each_scenario(study):
    study.config.write_text(
        "experiments: {big: {game: hi-ho-cherry-o, games: 2000, sweep: {fruit: {from: 3, to: 30}}}}"
    )
    with study.watch() as simulated:
        printed = study.simulate_only()
    assert (len(simulated), printed.count("rule simulate")) == (28, 1)
    study.edit("config/config.yaml", "from: 3", "from: 2")
    with study.watch() as simulated:
        study.simulate_only()
    assert simulated == [("big, fruit=2", "1", "2000")]


def test_experiments_keep_their_names_as_folders_where_that_is_safe():
    typed = ["my_game", "my-game", "v1.2", "my game", "2024_1", "échelles", "双六"]
    assert folder_names(typed) == {name: name for name in typed}
    unsafe = ["a", "A", "..", "a/b", "a\\b", ".git", "con", "x" * 300, "{a}", "-rf", "a."]
    folders = folder_names(unsafe).values()
    assert len({folder.casefold() for folder in folders}) == len(unsafe)
    assert all(len(f) < 80 and f.replace("-", "").isalnum() and f != "con" for f in folders)
