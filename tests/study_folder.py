"""A study in a folder of its own, and the real commands that run it."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd

REPO = Path(__file__).parent.parent
BIN = Path(sys.executable).parent


class Study:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"
        self.config = folder / "config/config.yaml"
        self.environment = dict(os.environ)

    @classmethod
    def tiny(cls, folder):
        for name in ("workflow", "profiles"):
            shutil.copytree(REPO / name, folder / name)
        shutil.copy(REPO / "Snakefile", folder)
        (folder / "config/games").mkdir(parents=True)
        shutil.copy(REPO / "tests/workflow/tiny.yaml", folder / "config/config.yaml")
        shutil.copy(REPO / "tests/workflow/little.yaml", folder / "config/games")
        return cls(folder)

    def command(self, *words, status=0, **options):
        """Run one, and give all that it printed."""
        done = subprocess.run(
            [BIN / words[0], *words[1:]],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=400,
            **options,
        )
        assert done.returncode == status, done.stdout
        assert "Traceback" not in done.stdout, done.stdout
        return done.stdout

    def snakemake(self, *words, **options):
        return self.command("snakemake", "--cores", "8", *words, **options)

    def simulate_only(self, *words):
        return self.snakemake("--until", "simulate", *words)

    @contextmanager
    def running(self, until):
        """`playout run` in a process group of its own, once `until()` holds."""
        with (self.folder / "run.log").open("w") as log:
            run = subprocess.Popen(
                [BIN / "playout", "run", "--cores", "1"],
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        try:
            while not until():
                assert run.poll() is None, (self.folder / "run.log").read_text()
                time.sleep(0.01)
            yield run
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)
            run.wait()

    def edit(self, path, old, new):
        text = (self.folder / path).read_text()
        assert old in text
        (self.folder / path).write_text(text.replace(old, new))

    def with_own_package(self):
        """Use a copy of the package, which a test may edit."""
        ignore = shutil.ignore_patterns("kernels-*")
        shutil.copytree(REPO / "src/playout", self.folder / "src/playout", ignore=ignore)
        self.environment["PYTHONPATH"] = str(self.folder / "src")

    def shards(self):
        """Each shard, and when it was written."""
        return {p: p.stat().st_mtime_ns for p in self.results.glob("store/shards/*/*.parquet")}

    @contextmanager
    def watch(self):
        """Yield a list, which on leaving names every shard that was simulated meanwhile."""
        shutil.rmtree(self.results / "logs", ignore_errors=True)
        before, simulated = self.shards(), []
        yield simulated
        logs = "".join(log.read_text() for log in self.results.glob("logs/simulate/*"))
        simulated += sorted(re.findall(r"(.*): simulated games (\d+) to (\d+)", logs))
        assert len(self.shards().items() - before.items()) == len(simulated)

    def table(self, name):
        return pd.read_parquet(self.results / "tables" / f"{name}.parquet")

    def published(self, *patterns):
        """The bytes of what readers see."""
        patterns = patterns or ("report.html", "tables/*", "figures/*/*")
        files = (path for pattern in patterns for path in self.results.glob(pattern))
        return {path.relative_to(self.results).as_posix(): path.read_bytes() for path in files}
