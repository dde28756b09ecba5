"""Packs the frozen folder as a .deb."""

import os
import shutil
import subprocess
from pathlib import Path

from icons import SVG
from places import ASSETS, DIST, PROGRAM, WORK, run

_HERE = Path(__file__).parent
_HOME = "opt/lanescope"
# Not linked, so dpkg-shlibdeps cannot see them: the OpenGL driver and the Chinese font.
_LOADED_PACKAGES = ("libglx-mesa0", "libgl1-mesa-dri", "fonts-noto-cjk")
_FILES = {
    "usr/share/applications/lanescope.desktop": _HERE / "lanescope.desktop",
    "usr/share/applications/zz-lanescope.desktop": _HERE / "zz-lanescope.desktop",
    "usr/share/mime/packages/lanescope.xml": _HERE / "file-types.xml",
    "usr/share/icons/hicolor/scalable/apps/lanescope.svg": SVG,
    "usr/share/icons/hicolor/256x256/apps/lanescope.png": ASSETS / "lanescope.png",
    "usr/share/doc/lanescope/copyright": ASSETS / "third-party-notices.txt",
}
_CONTROL = """\
Package: lanescope
Version: {version}
Architecture: {architecture}
Maintainer: Lanescope developers <lanescope@example.invalid>
Installed-Size: {kib}
Depends: {depends}
Section: devel
Priority: optional
Description: viewer for profiles of machine-learning jobs
 Shows Ascend, PyTorch and Trace Event traces, operator counters, model graphs
 and training logs, in English and Chinese. It needs no Python.
"""


def _output(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), cwd=WORK, text=True).strip()


def _is_binary(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(4) == b"\x7fELF"


def _linked_packages(binaries: list[Path], private: Path) -> str:
    """With the lowest version of each that has the symbols in use, glibc's among them."""
    (WORK / "debian").mkdir(exist_ok=True)
    (WORK / "debian" / "control").touch()  # dpkg-shlibdeps insists on one
    options = "-O", "--warnings=0", "--ignore-missing-info", f"-l{private}"
    return _output("dpkg-shlibdeps", *options, *binaries).removeprefix("shlibs:Depends=")


def pack(version: str) -> Path:
    os.umask(0o022)
    tree = WORK / "debian" / "lanescope"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(PROGRAM, tree / _HOME, symlinks=True)
    for name, source in _FILES.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, tree / name)
    for folder in ("usr/bin", "DEBIAN"):
        (tree / folder).mkdir()
    (tree / "usr/bin/lanescope").symlink_to(f"/{_HOME}/lanescope")
    libraries = tree / _HOME / "_internal"
    # A Python that was built from source is three quarters debugging symbols.
    run(
        "strip",
        "--strip-unneeded",
        *libraries.glob("libpython*"),
        *libraries.glob("*/lib-dynload/*"),
    )
    run("chmod", "-R", "u+rw,go=rX", tree)

    files = [file for file in tree.rglob("*") if file.is_file() and not file.is_symlink()]
    linked = _linked_packages(list(filter(_is_binary, files)), libraries)
    architecture = _output("dpkg", "--print-architecture")
    control = _CONTROL.format(
        version=version,
        architecture=architecture,
        kib=sum(file.stat().st_size for file in files) // 1024,
        depends=", ".join([linked, *_LOADED_PACKAGES]),
    )
    (tree / "DEBIAN" / "control").write_text(control, encoding="utf-8")
    package = DIST / f"lanescope_{version}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", tree, package)
    return package
