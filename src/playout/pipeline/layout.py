"""Where things are in a results folder. Paths hold hashes and safe slugs, never raw names."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from playout.fingerprint import digest

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows
_SAFE = re.compile(r"\w([\w .+-]{0,58}\w)?")


@dataclass(frozen=True)
class Layout:
    results: Path

    @property
    def report(self) -> Path:
        return self.results / "report.html"

    @property
    def store(self) -> Path:
        return self.results / "store"

    @property
    def manifest(self) -> Path:
        """Lists the files that were last published."""
        return self.store / "published.json"

    def plan(self, id: str) -> Path:
        return self.store / "plans" / id

    def figures(self, id: str) -> Path:
        """One experiment's figures, which outlive a build."""
        return self.store / "figures" / id

    def output(self, rule: str, job: str) -> Path:
        """The one file or folder that a job declares."""
        if rule in ("simulate", "solve", "keep_games"):
            return self.store / "jobs" / rule / f"{job}.parquet"
        return self.store / "builds" / rule / job

    def log(self, rule: str, job: str) -> Path:
        return self.results / "logs" / rule / f"{job}.log"


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name, flags=re.ASCII).strip("-")[:60]


def folder_names(names: Iterable[str]) -> dict[str, str]:
    """Each name as typed, where that is a safe folder on any system; else a slug and a hash."""
    folders: dict[str, str] = {}
    taken = set()
    for name in sorted(names):
        folded = unicodedata.normalize("NFKC", name).casefold()
        safe = _SAFE.fullmatch(name) and not _RESERVED.fullmatch(name) and folded not in taken
        safe = safe and (name.isascii() or sys.getfilesystemencoding() == "utf-8")
        folders[name] = name if safe else f"{slug(name) or 'experiment'}-{digest(name)[:8]}"
        taken.add(folded)
    return folders
