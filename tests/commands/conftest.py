from typing import NamedTuple

import pytest

from playout.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def playout(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        monkeypatch.setattr("sys.argv", ["playout", *line.split(), *more])
        with pytest.raises(SystemExit) as exit:
            main()
        return Ran(exit.value.code or 0, *capsys.readouterr())

    return run
