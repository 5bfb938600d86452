"""Writing that either happens whole or does not happen."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

UNFINISHED_PREFIX = ".part-"


@contextmanager
def aside(path: Path) -> Iterator[Path]:
    """Yield a name beside `path` for a file or folder, which takes its place if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(UNFINISHED_PREFIX + uuid4().hex)
    try:
        yield part
        # Folders are named for their contents, so one that is already there is as good.
        if not (part.is_dir() and path.is_dir()):
            part.replace(path)
    finally:
        remove(part)


def remove(path: Path) -> None:
    """A file or a folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
