"""The framing of summary, lineage and TensorBoard files."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import google_crc32c

from lanescope.core.plain_file import opened

if TYPE_CHECKING:
    from lanescope.core.training.model import Place


def masked_crc(data: bytes) -> int:
    crc = google_crc32c.value(data)
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def framed(payload: bytes) -> bytes:
    length = struct.pack("<Q", len(payload))
    return b"".join(each + struct.pack("<I", masked_crc(each)) for each in (length, payload))


def placed_payloads(path: Path) -> Iterator[tuple[int, bytes]]:
    with opened(path) as file:
        while len(head := file.read(12)) == 12:
            size, crc = struct.unpack("<QI", head)
            if crc != masked_crc(head[:8]):
                return
            offset, payload = file.tell(), file.read(size)
            if file.read(4) == struct.pack("<I", masked_crc(payload)):
                yield offset, payload


def payloads(path: Path) -> Iterator[bytes]:
    return (payload for _, payload in placed_payloads(path))


def read_payload(place: "Place") -> bytes:
    with opened(place.path) as file:
        file.seek(place.offset)
        return file.read(place.size)
