"""Hashes that name stored work after what determines it, source code included."""

import hashlib
import json
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent

# Snakemake does not follow imports, and numba misses an edit to another file. So each stage lists
# the source that shapes its output; a stage's hash is taken together with those that it reads.
_PLAYING = ("engine/**/*.py", "rules/race.py", "rules/collect.py", "rules/identity.py")
STAGES = {
    "engine": _PLAYING,
    "exact": (*_PLAYING, "exact/*.py", "pipeline/computing.py"),
    "tables": ("results/*.py", "pipeline/*.py"),
    "report": ("report/**/*",),
    "planning": ("rules/*.py", "games/*", "*.py"),
}


def digest(*parts: object) -> str:
    """A short hash of plain JSON data."""
    text = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:24]


@cache
def source_digest(stage: str) -> str:
    found = {path for pattern in STAGES[stage] for path in PACKAGE.glob(pattern)}
    files = [path for path in found if path.is_file() and "__pycache__" not in path.parts]
    return digest(
        {
            # Line endings differ between checkouts, and change nothing.
            path.relative_to(PACKAGE).as_posix(): hashlib.sha256(
                path.read_bytes().replace(b"\r\n", b"\n")
            ).hexdigest()
            for path in files
        }
    )
