"""The pictures, weights and tensors that a run logs."""

import math
import struct
import zlib
from functools import cache
from random import Random
from statistics import NormalDist

import numpy as np

from lanescope.core.demo.runs.history import Moment
from lanescope.core.demo.runs.network import HEADS
from lanescope.core.demo.runs.recipes import CLASSES, TEST_SAMPLES

_SIDE, _ROWS, _COLUMNS, _GRID = 48, 2, 4, 7
_COLOURS = (230, 159, 0), (86, 180, 233), (0, 158, 115), (240, 228, 66), (204, 121, 167)
# Each with where it starts, and how far training moves it: centre and spread.
_WEIGHTS = {
    "embedding.projection.weight": ((0, 0.02), (0, 0.03)),
    "encoder.0.norm1.gamma": ((1, 0.01), (-0.25, 0.07)),
    "head.weight": ((0, 0.01), (0.02, 0.09)),
}


def batch_picture(chance: Random) -> np.ndarray:
    """Rows, columns and RGB: a montage of shapes."""
    picture = np.zeros((_ROWS * _SIDE, _COLUMNS * _SIDE, 3), np.uint8)
    for row, column in np.ndindex(_ROWS, _COLUMNS):
        tile = picture[row * _SIDE :, column * _SIDE :][1 : _SIDE - 1, 1 : _SIDE - 1]
        x, y = (abs(each - 18 - 10 * chance.random()) for each in np.indices(tile.shape[:2]))
        size, round_reach = 10 + 7 * chance.random(), np.hypot(x, y)
        square = np.maximum(x, y) < size
        shapes = (
            round_reach < size,
            square,
            x + y < size,
            abs(round_reach - size + 3) < 3,
            square & (np.minimum(x, y) < 4),
            square & (x < 4),
        )
        tile[:] = 30 + 50 * chance.random()
        tile[shapes[int(chance.random() * len(shapes))]] = _COLOURS[
            int(chance.random() * len(_COLOURS))
        ]
    return picture


def attention(moment: Moment) -> np.ndarray:
    """For each head, its share on each patch of a coarse grid. Heads narrow as they learn."""
    rows, columns = np.indices((_GRID, _GRID)) - _GRID // 2
    turns = 2 * math.pi * np.arange(HEADS).reshape(-1, 1, 1) / HEADS
    distances = (rows - 2 * np.sin(turns)) ** 2 + (columns - 2 * np.cos(turns)) ** 2
    scores = np.exp(-distances * moment.learnt**2 / 3)
    return (scores / scores.sum((1, 2), keepdims=True)).round(5)


def attention_picture(moment: Moment) -> np.ndarray:
    shares = np.nan_to_num(attention(moment))
    tiles = list(np.pad(shares, ((0, 0), (1, 1), (1, 1))))
    heat = np.block([tiles[: HEADS // 2], tiles[HEADS // 2 :]]).repeat(6, 0).repeat(6, 1)
    return (np.sqrt(heat / 0.12).clip(max=1)[..., None] * (120, 200, 255)).astype(np.uint8)


def confusion(moment: Moment) -> np.ndarray:
    """Test images, by their class and by the answer. Neighbouring classes are mixed up most."""
    count, classes = TEST_SAMPLES // len(CLASSES), np.arange(len(CLASSES))
    apart = abs(classes[:, None] - classes)
    likeness = (apart > 0) / (1 + moment.skill * apart**2)
    wrong = (likeness / likeness.sum(1, keepdims=True) * count * (1 - moment.accuracy)).round()
    return wrong + np.diag(count - wrong.sum(1))


def weights(moment: Moment, chance: Random) -> dict[str, np.ndarray]:
    """A sample of each layer's."""
    found = {}
    for name, (start, shift) in _WEIGHTS.items():
        centre, spread = np.add(start, np.multiply(shift, moment.learnt))
        ripple = 0.04 * np.sin(7 * _bell() + 6 * chance.random())
        found[name] = centre + spread * (_bell() + ripple)
    return found


@cache
def _bell() -> np.ndarray:
    return np.array([NormalDist().inv_cdf((at + 0.5) / 384) for at in range(384)])


def png(picture: np.ndarray) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    height, width, _ = picture.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    # Each row starts with its filter, which is none.
    rows = np.pad(picture.reshape(height, -1), ((0, 0), (1, 0))).tobytes()
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
