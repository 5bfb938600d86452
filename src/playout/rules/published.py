"""Figures that other people published, to set beside ours."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    """One publication."""

    name: str
