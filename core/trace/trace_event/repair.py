"""The slow path: what producers get wrong, put right in plain Python."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any

# A name with bare quotes must close this near to the start of its event.
REACH = 1 << 16
_MOST_PATHS = 16

_NAME = re.compile(rb'"name"\s*:\s*"')
_NAME_END = re.compile(rb'",\s*"pid"\s*:')
_PHASE = re.compile(rb'"ph"\s*:')
_FIRST_KEY = re.compile(rb'\{\s*("\w+")')
_STRING = rb'"[^"\\]*(?:\\.[^"\\]*)*"'
# A drive letter, or an invalid escape.
_PATH_SIGN = rb'(?=[A-Za-z]:\\|(?:[^"\\]|\\[\\/bfnrt]|\\u[0-9a-fA-F]{4})*+\\[^"])'
_STRING_OR_PATH = re.compile(
    rb'("' + _PATH_SIGN + rb'[^"]*[^"\\]\\"(?=\s*[,}\]]))|' + _STRING, re.DOTALL
)
_LISTED_OBJECT = re.compile(_STRING + rb"|[\[,]\s*(\{)", re.DOTALL)
_VALID_ESCAPES = re.compile(rb'(?:[^\\]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+')
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89a-fA-F]")
_decode = json.JSONDecoder(parse_float=Decimal, parse_int=Decimal, parse_constant=str).decode
_LOOSE_TOKEN = re.compile(
    rb"(?P<string>" + _STRING + rb")|(?P<word>[-+]?(?:inf|nan|NaN|Infinity)|[-+][a-z]+)"
    rb"|(?P<number>[-+]?\d+\.?\d*(?:[eE][-+]?\d+)?)"
    rb"|(?P<open>[\[{])[\x01- ,]+|,[\x01- ,]*(?P<close>[\]}])?|(?P<space>[\x01-\x1f]+)",
    re.DOTALL,
)


def decode_string(raw: bytes) -> str:
    """The text between a string's quotes. With any invalid escape, it is a Windows path."""
    text = raw.decode(errors="replace")
    if "\\" not in text or not _VALID_ESCAPES.fullmatch(raw):
        return text
    if '"' in text:
        text = re.sub(r'\\.|"', lambda m: m[0] if m[0] != '"' else '\\"', text, flags=re.DOTALL)
    return _LONE_SURROGATE.sub("\ufffd", json.loads(f'"{text}"', strict=False))


def recode_strings(raws: list[memoryview]) -> list[bytes]:
    """`decode_string` for many, as UTF-8: in one call, unless any needs a repair."""
    joined = b'","'.join(raws).decode(errors="replace")
    try:
        return list(map(str.encode, json.loads(f'["{joined}"]', strict=False)))
    except ValueError:
        return [decode_string(bytes(raw)).encode() for raw in raws]


def decode_value(raw: bytes) -> Any:
    """JSON as the scanner accepts it. Numbers are Decimal, so that none is altered."""

    def strict(token: re.Match[bytes]) -> bytes:
        match token.lastgroup:
            case "string":
                return _quoted(token[0][1:-1])
            case "word":
                return b'"' + token[0] + b'"'
            case "number":
                return _strict_number(token[0])
            case "space":
                return b" "
            case None:
                return b","
        return token[token.lastgroup]

    if not _SURROGATE_ESCAPE.search(raw):
        with suppress(ValueError, InvalidOperation):
            return _decode(raw.decode())
    return _decode(_LOOSE_TOKEN.sub(strict, raw).decode())


def _strict_number(raw: bytes) -> bytes:
    try:
        return str(Decimal(raw.decode())).encode()
    except InvalidOperation:  # an exponent beyond even Decimal
        return _quoted(raw)


def _quoted(raw: bytes) -> bytes:
    return json.dumps(decode_string(raw), ensure_ascii=False).encode()


def rewrites(text: bytes, error: int) -> Iterator[bytes]:
    """Repairs to try on the event that starts `text` and fails to parse at `error`.

    They change nothing after the event, so its end moves by the difference in length.
    """
    if b'\\"' in text[:error]:
        yield from _escape_paths(text)
    if named := _escape_name(text, error):
        yield named
        yield from _escape_paths(named)


def may_mend_with_more(text: bytes, error: int) -> bool:
    """Whether `text` stops short of where a name with bare quotes could close."""
    opening = _NAME.search(text, 0, error)
    if not opening or len(text) >= REACH:
        return False
    return not (_PHASE.search(text, opening.end()) or _NAME_END.search(text, opening.end()))


def first_listed_object(text: bytes) -> int:
    """Where events may resume inside one that never ends, else the end of `text`.

    An event cut inside a list takes the later ones for its items. The value of a key is its own.
    """
    return next((token.start(1) for token in _LISTED_OBJECT.finditer(text) if token[1]), len(text))


def _escape_name(text: bytes, error: int) -> bytes | None:
    opening, first_key = _NAME.search(text, 0, error), _FIRST_KEY.match(text)
    closing = opening and _NAME_END.search(text, opening.end(), REACH)
    if not opening or not closing or not first_key:
        return None
    name = text[opening.end() : closing.start()]
    # An event cut inside its name must not take the place of the next one.
    if _PHASE.search(name) or re.search(rb"\{\s*" + first_key[1] + rb"\s*:", name):
        return None
    return text[: opening.end() - 1] + _quoted(name) + text[closing.start() + 1 :]


def _escape_paths(text: bytes) -> Iterator[bytes]:
    """A path's final backslash hides its closing quote. Each try mends one more path."""
    at = 0
    for _ in range(_MOST_PATHS):
        path = next((s for s in _STRING_OR_PATH.finditer(text, at, REACH) if s[1]), None)
        if path is None:
            return
        mended = text[: path.start()] + path[0].replace(b"\\", b"\\\\")
        text, at = mended + text[path.end() :], len(mended)
        yield text
