"""Ways to damage a good input."""

import copy
import re
import struct

NUMBERS = (
    0,
    1,
    -1,
    255,
    256,
    65536,
    2**31 - 1,
    2**31,
    2**32,
    2**53 + 1,
    2**63 - 1,
    2**63,
    -(2**63),
)
TEXTS = ("", " ", "<img src=x>", "=1+1", "'; --", "算子", "\0", "\n", '"', "\\", "/", "a" * 300)
VALUES = (*NUMBERS, *TEXTS, None, True, 0.5, 1e308, -1e-308, 10**30, "12", "N/A", [], {}, [[]], [0])
_TOKENS = (
    *(str(each).encode() for each in (*NUMBERS, *TEXTS)),
    *b"{ } [ ] , : ; NaN -Infinity null 1e999 . - 0x \\u \\ud800 \xff \xef\xbb\xbf".split(),
    b"\r\n",
    b"\t",
    b"9" * 5000,
)
_PACKED = (
    *(struct.pack("<Q", each % 2**64)[:size] for each in NUMBERS for size in (1, 4, 8)),
    *(struct.pack(kind, float(each)) for each in ("nan", "inf", "-3e38") for kind in ("<f", "<d")),
    b"\xff" * 9 + b"\x01",
)
_WORD = re.compile(rb"[\w.+-]+")


def damaged_bytes(data, rng):
    """For binary formats. Most damage keeps the length, so that what follows is still read."""
    return _damaged(data, rng, _PACKED, _overwrite)


def damaged_text(data, rng):
    return _damaged(data, rng, _TOKENS, _replace_word)


def damaged_value(value, rng, values=VALUES):
    """A copy of nested lists and dicts, still well formed, with a few parts swapped or gone."""
    root = [copy.deepcopy(value)]
    places = list(_places(root))
    for holder, key in rng.sample(places, min(_how_many(rng), len(places))):
        if isinstance(holder, dict) and rng.random() < 0.25:
            holder.pop(key, None)
        else:
            holder[key] = copy.deepcopy(rng.choice(values))
    return root[0]


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def _how_many(rng):
    return rng.choice((1, 1, 1, 2, 3, 8))


def _overwrite(data, at, token):
    data[at : at + len(token)] = token


def _replace_word(data, at, token):
    if word := _WORD.search(data, at):
        start, end = word.span()
        data[start:end] = token


def _damaged(data, rng, tokens, put):
    data = bytearray(data)
    for _ in range(_how_many(rng)):
        at, source = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        size, kind = rng.choice((1, 2, 8, 60)), rng.random()
        if kind < 0.45:
            put(data, at, rng.choice(tokens))
        elif kind < 0.65:
            data[at : at + 1] = rng.randbytes(1)
        elif kind < 0.75:
            data[at:at] = rng.choice(tokens)
        elif kind < 0.85:
            data[at:at] = data[source : source + size]
        elif kind < 0.96:
            del data[at : at + size]
        else:
            del data[at:]
    return bytes(data)
