"""A minimal Debian in a folder, with one ordinary user."""

import os
import subprocess
from pathlib import Path

_USER = "alice"
_PATH = "PATH=/usr/sbin:/usr/bin:/sbin:/bin"


class BareRoot:
    def __init__(self, folder: Path, suite: str) -> None:
        self.folder = folder
        self.home = folder / "home" / _USER
        command = ["debootstrap", "--variant=minbase", suite, str(folder)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        self.as_root("useradd", "--create-home", _USER)
        self.as_root("apt-get", "update")

    def _enter(self, *options: str) -> list[str]:
        # /proc is mounted for this command alone, so that none is left behind.
        mount = f"--mount-proc={self.folder / 'proc'}"
        return ["unshare", mount, "chroot", *options, str(self.folder), "env", "-i"]

    def as_root(self, *command: str) -> str:
        whole = [*self._enter(), _PATH, "DEBIAN_FRONTEND=noninteractive", *command]
        result = subprocess.run(whole, capture_output=True, text=True)
        if result.returncode:
            raise SystemExit(f"FAILED: {command}\n{result.stdout[-2000:]}{result.stderr}")
        return result.stdout

    def install(self, *packages: str) -> None:
        self.as_root("apt-get", "install", "--yes", "--no-install-recommends", *packages)

    def as_user(self, *command: str) -> list[str]:
        """The command that runs it in the user's home. It may start with NAME=value."""
        home = f"/home/{_USER}"
        settings = _PATH, f"HOME={home}", "LANG=C.UTF-8", f"DISPLAY={os.environ['DISPLAY']}"
        return [*self._enter(f"--userspec={_USER}:{_USER}"), "-C", home, *settings, *command]
