"""What it takes to get the same numbers again."""

import io
import json
import platform
from collections.abc import Sequence
from importlib import metadata
from typing import Any

from ruamel.yaml import YAML

from playout.report.view import View

PACKAGES = ("playout", "numpy", "numba", "scipy", "pandas", "pyarrow", "matplotlib", "snakemake")
MOST_GAMES = 40
MOST_CHARACTERS = 200_000
SLOW_AS_YAML = 20_000  # characters; JSON is a game file too, and far quicker to write


def versions() -> dict[str, str]:
    found = {"Python": platform.python_version()}
    for package in PACKAGES:
        try:
            found[package] = metadata.version(package)
        except metadata.PackageNotFoundError:
            found[package] = "not installed"
    return found


def resolved_games(views: Sequence[View]) -> list[tuple[str, str]]:
    """A name and a game file for a scenario of each game in each experiment, without repeats."""
    found: dict[str, tuple[str, str]] = {}
    for view in views:
        for trial in view.games:
            text = json.dumps(trial.scenario.document, ensure_ascii=False)
            if text not in found and len(found) < MOST_GAMES:
                file = text if len(text) > SLOW_AS_YAML else _as_yaml(trial.scenario.document)
                found[text] = view.full_name(trial), capped(file)
    return list(found.values())


def _as_yaml(document: dict[str, Any]) -> str:
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.width = 88
    yaml.dump(json.loads(json.dumps(document)), text)  # a copy shares nothing, so needs no aliases
    return text.getvalue()


def capped(text: str) -> str:
    if len(text) <= MOST_CHARACTERS:
        return text
    return f"{text[:MOST_CHARACTERS]}\n… and {len(text) - MOST_CHARACTERS:,} more characters"
