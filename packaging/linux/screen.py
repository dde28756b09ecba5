"""A virtual screen, with hands and eyes that know nothing of the program on it."""

import csv
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PATIENCE_SECONDS = 90
# Text on a screen is too small for Tesseract as it is.
_ENLARGED = 2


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


def _words(picture: Path, language: str) -> list[tuple[str, int, int]]:
    """Each with its top left corner."""
    larger = subprocess.check_output(["convert", picture, "-resize", f"{_ENLARGED}00%", "pgm:-"])
    command = ["tesseract", "-", "-", "-l", language, "--psm", "11", "tsv"]
    alone = os.environ | {"OMP_THREAD_LIMIT": "1"}
    table = subprocess.run(command, input=larger, env=alone, capture_output=True, check=True).stdout
    rows = csv.DictReader(table.decode().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [
        (row["text"].strip(), int(row["left"]) // _ENLARGED, int(row["top"]) // _ENLARGED)
        for row in rows
    ]


def click_tab(picture: Path, title: str, beside: str) -> None:
    """The word that is level with the topmost `beside`."""
    words = _words(picture, "eng")
    level = min(y for word, _, y in words if word == beside)
    x = next(x for word, x, y in words if word == title and abs(y - level) < 6)
    xdotool("mousemove", str(x + 5), str(level + 5), "click", "1")


def shows(picture: Path, *texts: str) -> bool:
    """Waits until all can be read on the screen, and leaves a picture of it."""
    language = "eng" if "".join(texts).isascii() else "chi_sim"
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(1)
        subprocess.run(["import", "-window", "root", picture], check=True)
        seen = "".join(word for word, _, _ in _words(picture, language))
        if all(text.replace(" ", "") in seen for text in texts):
            return True
    return False
