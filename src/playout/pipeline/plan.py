"""A plan: a study's jobs, as files that the Snakefile and the jobs read.

Making one means validating every scenario. It is kept with a hash of each file that was read, so
an unchanged run, and each worker of a cluster, needs only this module to find it again.
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playout.fingerprint import STAGES, digest, source_digest
from playout.pipeline.layout import Layout

DEFAULT_CONFIG = Path("config/config.yaml")


@dataclass(frozen=True)
class Job:
    threads: int
    megabytes: int
    minutes: int


@dataclass(frozen=True)
class Plan:
    layout: Layout
    folder: Path
    build: str  # names the tables, the report and their publication
    seed: int
    jobs: dict[str, dict[str, Job]]
    figures: dict[str, str]  # experiment -> the id of its figures
    kept_games: dict[str, str]  # a path in the results folder -> the job that makes it
    command: str  # that gives these results again
    warnings: list[str]

    @classmethod
    def read(cls, folder: Path) -> "Plan":
        index = json.loads((folder / "index.json").read_bytes())
        jobs = {
            rule: {name: Job(*needs) for name, needs in named.items()}
            for rule, named in index.pop("jobs").items()
        }
        return cls(Layout(folder.parents[2]), folder, jobs=jobs, **index)

    def outputs(self, *rules: str) -> list[Path]:
        return [self.layout.output(rule, job) for rule in rules for job in self.jobs[rule]]


def find_or_make(config: Path, games: str | None, layout: Layout) -> Plan:
    request = digest(str(config), games, [source_digest(stage) for stage in STAGES])
    for folder in layout.plan(request).parent.glob(f"{request}-*"):
        try:
            inputs = json.loads((folder / "inputs.json").read_bytes())
            if all(_content(Path(path)) == content for path, content in inputs.items()):
                return Plan.read(folder)
        except (OSError, ValueError):
            continue

    from playout.pipeline.plan_files import write_plan

    return Plan.read(write_plan(request, config, games, layout))


def _content(path: Path) -> Any:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
