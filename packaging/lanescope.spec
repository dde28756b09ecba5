# One folder for every system. packaging/build.py runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)
import lanescope.resources
from notices import shipped_distributions
from places import ASSETS, PACKAGING
from trimming import EXCLUDED_MODULES, is_wanted

package = lanescope.resources.FOLDER.parent
files = [path.relative_to(package.parent) for path in package.rglob("*") if path.is_file()]
# Every module: many are imported only by name, or run as a child.
modules = [
    ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    for path in files
    if path.suffix == ".py"
]
# Compiled kernels, and sources too: they date the kernels and the demo, and the log quotes them.
datas = [(package.parent / path, path.parent) for path in files if path.suffix != ".pyc"]
datas += [(ASSETS / "third-party-notices.txt", "lanescope/docs")]
# Some packages read their own version.
for name in ("lanescope", *(each.name for each in shipped_distributions())):
    datas += [(Path(folder, "METADATA"), place) for folder, place in copy_metadata(name)]

analysis = Analysis(
    [str(PACKAGING / "frozen" / "entry.py")],
    pathex=[str(PACKAGING / "frozen")],
    hiddenimports=[*modules, "self_test", *["user_path"] * (sys.platform == "win32")],
    datas=datas,
    excludes=EXCLUDED_MODULES,
)
contents = [entry for entry in analysis.binaries + analysis.datas if is_wanted(*entry[:2])]
archive = PYZ(analysis.pure)


def program(name, **options):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    from windows.nsis import version_resource

    looks = {"icon": str(ASSETS / "lanescope.ico"), "version": version_resource(version("lanescope"))}
    programs = [program("lanescope", **looks), program("lanescope-gui", console=False, **looks)]
else:
    programs = [program("lanescope", console=sys.platform != "darwin")]
folder = COLLECT(*programs, contents, name="lanescope", upx=False)

if sys.platform == "darwin":
    from macos.dmg import INFO

    BUNDLE(
        folder,
        name="Lanescope.app",
        icon=str(ASSETS / "lanescope.icns"),
        bundle_identifier="app.lanescope.Lanescope",
        version=version("lanescope"),
        info_plist=INFO,
    )
