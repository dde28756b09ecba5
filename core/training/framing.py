"""What surrounds each record of a log: its length before it, and two checksums."""

import struct

import google_crc32c

HEADER, FOOTER, CRC_OFFSET = 12, 4, 0xA282EAD8


def masked_crc(data: bytes) -> int:
    crc = google_crc32c.value(data)
    return ((crc >> 15 | crc << 17) + CRC_OFFSET) & 0xFFFFFFFF


def framed(payload: bytes) -> bytes:
    length = struct.pack("<Q", len(payload))
    return b"".join(each + struct.pack("<I", masked_crc(each)) for each in (length, payload))
