#!/usr/bin/env python3
"""Installs the .deb in a bare Debian without Python, uses it as an ordinary user, and removes it.

Run it as root. The screen and all that checks it stay outside, so that they lend the package none
of its dependencies. Pictures of each step go to build/check/.
"""

import argparse
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from linux.bare_root import BareRoot
from linux.screen import click_tab, focus, shows, virtual_screen, xdotool
from places import DIST, ROOT
from smoke_test import (
    OPERATOR,
    RUN,
    TRACE,
    count_slices,
    expect,
    files_in,
    output_of,
    try_commands,
)

_PICTURES = ROOT / "build" / "check"
_TOOLS = "debootstrap xvfb xdotool imagemagick tesseract-ocr tesseract-ocr-chi-sim"
_FILE_MANAGER = (
    "[Desktop Entry]\nType=Application\nName=Files\nExec=ls\nMimeType=inode/directory;\n"
)


def _expect_on_screen(name: str, claim: str, *texts: str) -> None:
    expect(shows(_PICTURES / f"{name}.png", *texts), claim)


@contextmanager
def _window(root: BareRoot, *command: str) -> Iterator[None]:
    with subprocess.Popen(root.as_user(*command)) as process:
        try:
            focus("– Lanescope")
            yield
            focus("– Lanescope")
            xdotool("key", "ctrl+q")
            expect(process.wait(60) == 0, "the window closes")
        finally:
            process.kill()


def _choose(command: str) -> None:
    """In the command palette."""
    xdotool("key", "ctrl+shift+p", "sleep", "1", "type", "--delay", "150", command)
    xdotool("sleep", "1", "key", "Return")


def _use_trace(root: BareRoot, slices: int) -> None:
    output_of(root.as_user("mkdir", "shaders"))
    # Mesa then saves each shader that it links.
    with _window(root, "MESA_SHADER_CAPTURE_PATH=shaders", "lanescope", TRACE):
        _expect_on_screen("trace", "the window shows a trace", "Ascend Hardware", "ProfilerStep")
        shaders = "".join(file.read_text() for file in (root.home / "shaders").iterdir())
        expect("texelFetch(image" in shaders, "OpenGL draws it, with our own shaders")
        xdotool("key", "ctrl+6", "sleep", "2", "key", "ctrl+a")
        xdotool("type", "select 'total ' || count(*) || ' found' from slices")
        xdotool("key", "ctrl+Return")
        _expect_on_screen("sql", "the SQL console answers", f"total {slices} found")
        xdotool("key", "F1")
        _expect_on_screen("manual", "Help opens the manual", "Installing", "Architecture")
        focus("Lanescope Manual")
        xdotool("key", "Escape")
        focus("– Lanescope")
        _choose("About")
        _expect_on_screen("about", "About names the driver", "LLVM", "Licences")
        focus("About Lanescope")
        xdotool("key", "Escape")
        focus("– Lanescope")
        _choose("简体中文")
        _expect_on_screen("chinese", "it switches to Chinese, with a font", "时间线", "选中详情")


def _use_windows(root: BareRoot, slices: int) -> None:
    _use_trace(root, slices)
    with _window(root, "lanescope", OPERATOR):
        _expect_on_screen("operator", "it shows an operator, still in Chinese", "算术强度")
    with _window(root, "lanescope", RUN, "--lang", "en"):
        _expect_on_screen("run", "it shows a training run", "loss/auto", "Histograms")
        click_tab(_PICTURES / "run.png", "Histograms", beside="Scalars")
        _expect_on_screen("histograms", "it shows its histograms", "head.weight", "Offset")
        click_tab(_PICTURES / "run.png", "Graph", beside="Scalars")
        _expect_on_screen("graph", "it shows the run's graph", "WithLossCell", "MindSpore")
    log = root.home / ".local/share/lanescope/lanescope.log"
    logged = log.read_text() if log.exists() else ""
    expect("Traceback" not in logged and "Shader" not in logged, f"no error is logged {logged}")


def _check_desktop(root: BareRoot) -> None:
    """Last, since it installs what a desktop would have."""
    entries = root.folder / "usr/share/applications"
    (entries / "thunar.desktop").write_text(_FILE_MANAGER)
    root.install("desktop-file-utils", "shared-mime-info", "libglib2.0-bin")
    problems = root.as_root("sh", "-c", "desktop-file-validate /usr/share/applications/*lanescope*")
    expect(not problems, "the menu entries are valid")

    def openers(name: str) -> list[str]:
        """The default first."""
        about = output_of(root.as_user("gio", "info", "-a", "standard::content-type", name))
        return output_of(root.as_user("gio", "mime", about.split()[-1])).splitlines()

    ours = "a.pt.trace.json a.pt.trace.json.gz msprof_1.db a.onnx a.mindir a.pb a.lanescope"
    logs = "events.out.events.summary.1.0.host_MS", "events.out.tfevents.1.host"
    for name in (*ours.split(), *logs, "package.json"):
        (root.home / name).write_text("{}")
    for name in (TRACE, OPERATOR, *ours.split(), *logs):
        expect("lanescope" in openers(name)[0], f"a double click opens {Path(name).name}")
    expect("lanescope" not in "".join(openers("package.json")), "other JSON is left alone")
    default, *others = openers(".")
    expect("thunar" in default and "lanescope" in "".join(others), "a folder has Open With only")


def check(package: Path, root: BareRoot) -> None:
    def lanescope(*arguments: str) -> str:
        return output_of(root.as_user("lanescope", *arguments))

    shutil.copy(package, root.folder / "tmp/lanescope.deb")
    root.install("/tmp/lanescope.deb")
    expect(not list(root.folder.glob("usr/bin/python*")), "it installs, and there is no Python")
    installed = files_in(root.folder / "opt")
    try_commands(lanescope, root.home)
    _use_windows(root, count_slices(lanescope))
    # Root, unlike the user, could.
    root.as_root("lanescope", "table", f"/{(root.home / TRACE).relative_to(root.folder)}")
    expect(files_in(root.folder / "opt") == installed, "nothing is written to the install folder")
    _check_desktop(root)

    own = files_in(root.home)
    expect(root.home / ".local/share/lanescope/settings.json" in own, "the user has settings")
    root.as_root("apt-get", "purge", "--yes", "lanescope")
    left = [path for top in ("opt", "usr") for path in (root.folder / top).rglob("*lanescope*")]
    expect(not left, f"uninstalling leaves nothing of the program {left or ''}")
    expect(files_in(root.home) == own, "and leaves the user's data alone")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"It needs: {_TOOLS}")
    parser.add_argument("package", nargs="?", type=Path, help="by default, the newest in dist/")
    parser.add_argument("--suite", default="bookworm", help="the Debian release")
    options = parser.parse_args()
    packages = sorted(DIST.glob("*.deb"), key=lambda path: path.stat().st_mtime)
    if not options.package and not packages:
        parser.error("dist/ has no .deb: run packaging/build.py")
    if not all(map(shutil.which, ("debootstrap", "Xvfb", "xdotool", "import", "tesseract"))):
        parser.error(f"first run: apt-get install {_TOOLS}")
    _PICTURES.mkdir(parents=True, exist_ok=True)
    # Not in /tmp, which may forbid the devices of a root.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, virtual_screen():
        check(options.package or packages[-1], BareRoot(Path(folder, "root"), options.suite))


if __name__ == "__main__":
    main()
