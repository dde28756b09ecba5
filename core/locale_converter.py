"""Converts the JSON locale files to Qt's .ts and .qm catalogs. `scripts/translate` runs it."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.sax.saxutils import escape

from lanescope.core.text import LANGUAGES, TRANSLATIONS, flatten

CONTEXT = "lanescope"
# XML forbids these characters or, for a carriage return, changes them.
_NOT_XML = re.compile(r"[\x01-\x08\x0b-\x1f\ufffe\uffff]")
_NOT_QT = re.compile(r"[\x00\ud800-\udfff]")
# lrelease stores an empty text as null, for which Qt would show the key. These are the start of
# a message in a .qm: the text's tag and length, an empty comment, and the key's tag.
_NULL_TEXT = bytes.fromhex("03 ffffffff 08 00000000 06")
_EMPTY_TEXT = bytes.fromhex("03 00000000 08 00000000 06")


class LocaleError(Exception):
    """Locale files that cannot be converted."""


def read_catalog(files: Iterable[Path]) -> dict[str, str]:
    """The texts of one language's files, under dotted keys."""
    texts: dict[str, str] = {}
    origins: dict[str, Path] = {}
    for file in files:
        try:
            document = json.loads(file.read_bytes(), object_pairs_hook=_without_repeats)
        except (OSError, ValueError) as error:
            raise LocaleError(f"{file}: {error}") from error
        for key, text in flatten(document):
            if key in texts:
                raise LocaleError(f"{file}: {key!r} is defined twice, first in {origins[key]}")
            if _NOT_QT.search(key + text):
                raise LocaleError(f"{file}: {key!r} has a character that Qt cannot store")
            texts[key], origins[key] = text, file
    return texts


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for name, value in pairs:
        if name in members:
            raise ValueError(f"{name!r} is defined twice")
        members[name] = value
    return members


def read_language(language: str, folder: Path = TRANSLATIONS) -> dict[str, str]:
    files = sorted((folder / language).glob("*.json"))
    if not files:
        raise LocaleError(f"{folder / language}: no locale files")
    return read_catalog(files)


def to_ts(texts: Mapping[str, str], language: str) -> bytes:
    """Qt Linguist XML with keys as source texts, sorted so that moving a key changes nothing."""
    messages = "".join(
        "    <message>\n"
        f"        <source>{_escaped(key)}</source>\n"
        f"        <translation>{_escaped(text)}</translation>\n"
        "    </message>\n"
        for key, text in sorted(texts.items())
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        "<!DOCTYPE TS>\n"
        "<!-- Generated from the JSON locale files by scripts/translate. -->\n"
        f'<TS version="2.1" language="{language}">\n'
        f"<context>\n    <name>{CONTEXT}</name>\n{messages}</context>\n"
        "</TS>\n"
    ).encode()


def _escaped(text: str) -> str:
    return _NOT_XML.sub(lambda found: f'<byte value="x{ord(found[0]):x}"/>', escape(text))


def to_qm(ts: bytes) -> bytes:
    lrelease = shutil.which("pyside6-lrelease", path=sysconfig.get_path("scripts"))
    if lrelease is None:
        raise LocaleError("pyside6-lrelease is not installed")
    with tempfile.TemporaryDirectory() as scratch:
        source, compiled = Path(scratch, "catalog.ts"), Path(scratch, "catalog.qm")
        source.write_bytes(ts)
        command = [lrelease, "-silent", str(source), "-qm", str(compiled)]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if result.returncode or not compiled.exists():
            raise LocaleError(f"lrelease failed: {result.stderr.strip()}")
        return compiled.read_bytes().replace(_NULL_TEXT, _EMPTY_TEXT)


def convert(folder: Path = TRANSLATIONS) -> list[Path]:
    """Brings every language's .ts and .qm up to date, and returns the files that changed."""
    outputs: dict[Path, bytes] = {}
    for language in LANGUAGES:
        ts = to_ts(read_language(language, folder), language)
        outputs[folder / f"{language}.ts"] = ts
        outputs[folder / f"{language}.qm"] = to_qm(ts)
    changed = [path for path in outputs if not path.exists() or path.read_bytes() != outputs[path]]
    for path in changed:
        # QTranslator maps its file, so writing in place could crash a running window.
        partial = path.with_name(f"{path.name}.partial")
        partial.write_bytes(outputs[path])
        partial.replace(path)
    return changed


def main() -> None:
    try:
        for path in convert():
            print(f"Wrote {path}", file=sys.stderr)
    except LocaleError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
