"""Packs the frozen folder as a setup.exe, with NSIS."""

from pathlib import Path

from places import ASSETS, DIST, PROGRAM, run


def version_resource(version: str) -> object:
    """What Explorer shows under Properties, and as the name in "Open with"."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, version.split(".")), 0)
    texts = {"FileDescription": "Lanescope", "ProductName": "Lanescope"}
    texts |= {"FileVersion": version, "ProductVersion": version}
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    fixed = info.FixedFileInfo(filevers=numbers, prodvers=numbers)
    return info.VSVersionInfo(fixed, [info.StringFileInfo([table]), language])


def pack(version: str) -> Path:
    setup = DIST / f"lanescope-{version}-setup.exe"
    size = sum(file.stat().st_size for file in PROGRAM.rglob("*"))
    values = {"VERSION": version, "PROGRAM": PROGRAM, "ASSETS": ASSETS, "OUTPUT": setup}
    defines = [f"-D{name}={value}" for name, value in {**values, "KIB": size // 1024}.items()]
    script = Path(__file__).with_name("installer.nsi")
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script)
    return setup
