"""Puts the program's folder on a Windows user's PATH, or takes it off.

lanescope -P -m user_path add|remove

The installer cannot: NSIS cuts a string off at 1,024 characters.
"""

import sys
from pathlib import Path, PureWindowsPath


def edited(path: str, folder: str, adds: bool) -> str:
    """Every other entry stays as it is written."""
    entries = path.split(";") if path else []
    others = [entry for entry in entries if PureWindowsPath(entry) != PureWindowsPath(folder)]
    return ";".join(others + [folder] * adds)


if __name__ == "__main__" and sys.platform == "win32":
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            before, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            before, kind = "", winreg.REG_EXPAND_SZ
        after = edited(before, str(Path(sys.executable).parent), sys.argv[1] == "add")
        winreg.SetValueEx(key, "Path", 0, kind, after)
