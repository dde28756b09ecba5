"""The steps of a build. They run in its own environment, which has Lanescope as a wheel."""

import sys
import time
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version

from icons import write_icons
from notices import write_notices
from places import ASSETS, DIST, FROZEN, PACKAGING, PROGRAM, WORK, run

_SYSTEMS = {"linux": "linux.deb", "win32": "windows.nsis", "darwin": "macos.dmg"}


def assets() -> None:
    ASSETS.mkdir(exist_ok=True)
    write_icons(ASSETS)
    write_notices(ASSETS / "third-party-notices.txt")


def kernels() -> None:
    code = "import shipped_kernels; shipped_kernels.compile_for_any_machine()"
    run(sys.executable, "-E", "-B", "-c", code, cwd=PACKAGING / "frozen")


def freeze() -> None:
    places = "--distpath", FROZEN, "--workpath", WORK / "analysis"
    options = "--noconfirm", "--log-level", "WARN"
    run(sys.executable, "-I", "-m", "PyInstaller", *places, *options, PACKAGING / "lanescope.spec")
    run(PROGRAM / "lanescope", "-P", "-m", "self_test")


def pack() -> None:
    DIST.mkdir(exist_ok=True)
    installer = import_module(_SYSTEMS[sys.platform]).pack(version("lanescope"))
    print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB")


STEPS: dict[str, Callable[[], None]] = {
    step.__name__: step for step in (assets, kernels, freeze, pack)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or STEPS:
        started = time.monotonic()
        STEPS[name]()
        print(f"{name}: {time.monotonic() - started:.0f} s", flush=True)
