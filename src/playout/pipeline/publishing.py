"""Put a finished build where readers look. Only files that Playout put there are ever removed."""

import json
import logging
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from playout.atomic import UNFINISHED_PREFIX, aside, remove
from playout.pipeline.layout import Layout, folder_names
from playout.pipeline.plan import Plan, content_digest

log = logging.getLogger(__name__)


def publish(plan: Plan, job: str, threads: int) -> None:
    layout, sources = plan.layout, _sources(plan)
    before = _manifest(layout)
    remove(layout.output("publish", job).parent)  # no earlier build is current from here on
    # Named first, so that the next run clears them away if this one is cut short.
    _write_manifest(layout, before | dict.fromkeys(sources))
    # Every copy is made before any is renamed, so a full disk leaves the last results as they were.
    with ExitStack() as renames:
        for name, source in sources.items():
            shutil.copyfile(source, renames.enter_context(aside(layout.results / name)))
    _withdraw(layout, before.keys() - sources.keys(), sources)
    _write_manifest(layout, {name: _mark(layout.results / name) for name in sources})
    _clear_old_builds(plan)
    with aside(layout.output("publish", job)) as part:
        part.write_text(plan.build)
    log.info("published %d files", len(sources))


def is_published(plan: Plan) -> bool:
    """Whether this build's files are all in place, as they were written.

    If not, clear away the markers that tell Snakemake otherwise. A file that has changed is built
    again, not copied again, since whatever damaged it may have reached the store too.
    """
    layout, marker = plan.layout, plan.layout.output("publish", plan.build)
    files = _manifest(layout) if marker.exists() else {}
    changed = [name for name, mark in files.items() if not _is_intact(layout.results / name, mark)]
    if files and not changed:
        return True
    remove(marker)
    sources = _sources(plan)
    for name in sources.keys() & changed:
        remove(sources[name].parent if name.startswith(("tables/", "figures/")) else sources[name])
    for id in plan.figures.values():
        if not layout.figures(id).is_dir():
            remove(layout.output("figures", f"{plan.build}-{id}"))
    return False


def _sources(plan: Plan) -> dict[str, Path]:
    """Each published file's path in the results folder, and where it was built."""
    layout = plan.layout
    sources = {"report.html": layout.output("report", plan.build)}
    for path in layout.output("tables", plan.build).glob("[!.]*"):
        sources[f"tables/{path.name}"] = path
    for experiment, folder in folder_names(plan.figures).items():
        for path in layout.figures(plan.figures[experiment]).glob("*"):
            if path.suffix in (".png", ".svg"):
                sources[f"figures/{folder}/{path.name}"] = path
    return sources | {name: layout.output("keep_games", j) for name, j in plan.kept_games.items()}


def _withdraw(layout: Layout, names: set[str], kept: dict[str, Path]) -> None:
    # Where the file system ignores case, an old name may be a new file.
    current = {(layout.results / name).stat().st_ino for name in kept}
    for path in (layout.results / name for name in names):
        with suppress(OSError):
            if path.stat().st_ino not in current:
                path.unlink()
    for folder in {(layout.results / name).parent for name in [*names, *kept]}:
        for path in folder.glob(UNFINISHED_PREFIX + "*"):
            remove(path)
        with suppress(OSError):
            folder.rmdir()  # if it is empty


def _clear_old_builds(plan: Plan) -> None:
    layout = plan.layout
    used = {plan.folder, *plan.outputs("tables", "figures", "report")}
    used |= {layout.figures(id) for id in plan.figures.values()}
    for folder in {path.parent for path in used}:
        for path in set(folder.iterdir()) - used:
            remove(path)


def _mark(path: Path) -> tuple[int, int, str | None]:
    return path.stat().st_size, path.stat().st_mtime_ns, content_digest(path)


def _is_intact(path: Path, mark: Any) -> bool:
    """A file is read only if its time has changed, as when the folder was copied."""
    if not (mark and path.is_file() and path.stat().st_size == mark[0]):
        return False
    return bool(path.stat().st_mtime_ns == mark[1] or content_digest(path) == mark[2])


def _manifest(layout: Layout) -> dict[str, Any]:
    try:
        files = dict(json.loads(layout.manifest.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    inside = layout.results.resolve()
    return {n: m for n, m in files.items() if (inside / n).resolve().is_relative_to(inside)}


def _write_manifest(layout: Layout, files: dict[str, Any]) -> None:
    with aside(layout.manifest) as part:
        part.write_text(json.dumps(files, indent=0, sort_keys=True))
