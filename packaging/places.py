"""Where a build reads and writes."""

import subprocess
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
DIST = ROOT / "dist"
WORK = ROOT / "build" / "installer"
ENVIRONMENT = WORK / "environment"
ASSETS = WORK / "assets"
FROZEN = WORK / "frozen"
PROGRAM = FROZEN / "lanescope"


def run(*command: object, cwd: Path = WORK) -> None:
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)
