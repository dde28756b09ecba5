"""A virtual screen, with hands and eyes that know nothing of the program on it."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PATIENCE_SECONDS = 90


@contextmanager
def virtual_screen() -> Iterator[None]:
    """Sets DISPLAY. A program in another root reaches it by its abstract socket."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        try:
            yield
        finally:
            server.terminate()


def xdotool(*arguments: str) -> None:
    subprocess.run(["xdotool", *arguments], check=True, timeout=_PATIENCE_SECONDS)


def focus(title: str) -> None:
    """There is no window manager to do it."""
    xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")


def _read(picture: Path, language: str) -> str:
    # Text on a screen is too small for Tesseract as it is.
    subprocess.run(["import", "-window", "root", picture], check=True)
    larger = subprocess.check_output(["convert", picture, "-resize", "200%", "pgm:-"])
    command = ["tesseract", "-", "-", "-l", language, "--psm", "11"]
    alone = os.environ | {"OMP_THREAD_LIMIT": "1"}
    text = subprocess.run(command, input=larger, env=alone, capture_output=True, check=True).stdout
    return "".join(text.decode().split())


def shows(picture: Path, *texts: str) -> bool:
    """Waits until all can be read on the screen, and leaves a picture of it."""
    language = "eng" if "".join(texts).isascii() else "chi_sim"
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(1)
        seen = _read(picture, language)
        if all(text.replace(" ", "") in seen for text in texts):
            return True
    return False
