"""Runs the command line in this process."""

from typing import NamedTuple

import pytest

from lanescope.app.cli import run


class Result(NamedTuple):
    status: int
    out: str
    errors: list[str]


@pytest.fixture
def lanescope(capsys):
    def call(*arguments):
        status = run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return Result(status, out, [line for line in err.splitlines() if "Compiling" not in line])

    return call
