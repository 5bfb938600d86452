"""Run one job of a plan: `python -m playout.pipeline.job PLAN RULE JOB THREADS`."""

import signal

# Files are written whole or not at all, so Ctrl-C may end a job at once, even while it imports.
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)

import gc
import logging
import os
import sys
from importlib import import_module
from pathlib import Path

from playout.errors import PlayoutError
from playout.pipeline.plan import Plan

MODULES = {
    "simulate": "computing",
    "solve": "computing",
    "keep_games": "computing",
    "tables": "building",
    "figures": "building",
    "report": "building",
    "publish": "publishing",
}


# pyarrow and numba import these if they can, which would be a third of a small job's time.
UNUSED = {"simulate": ("pandas", "scipy"), "solve": ("pandas",)}


class _Without(tuple[str, ...]):
    """Makes these packages look as if they were not installed."""

    def find_spec(self, name: str, *search: object) -> None:
        if name in self:
            raise ModuleNotFoundError(name)


def run(folder: str, rule: str, job: str, threads: str) -> int:
    plan = Plan.read(Path(folder))
    log, console = logging.getLogger("playout"), logging.StreamHandler()
    console.setLevel(logging.WARNING)
    log.setLevel(logging.INFO)
    log.addHandler(console)
    logging.raiseExceptions = False  # a full disk is reported once, below
    sys.meta_path.insert(0, _Without(UNUSED.get(rule, ())))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, and no job needs them
    gc.set_threshold(200_000)  # imports make many objects and little garbage
    try:
        log.addHandler(logging.FileHandler(plan.layout.log(rule, job), "w", encoding="utf-8"))
        plan.require_same_source(rule)
        getattr(import_module(f"playout.pipeline.{MODULES[rule]}"), rule)(plan, job, int(threads))
    except PlayoutError as error:
        log.error("Error: %s", error)
        return 1
    except OSError as error:
        log.error("Error: %s. Finished work is kept: mend that, and run again.", error)
        return 1
    except Exception:
        log.exception("This is a fault in Playout.")
        return 1
    return 0


if __name__ == "__main__":
    status = run(*sys.argv[1:])
    logging.shutdown()
    os._exit(status)  # all is written, and unloading numba and pandas takes a tenth of a second
