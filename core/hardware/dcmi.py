"""The child process that asks the DCMI driver library for the chips' IP addresses.

It reads how many seconds it may take, and writes `address NPU CHIP IP` for each chip that has one.
"""

import faulthandler
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from ctypes import CDLL, Structure, byref, c_int, c_ubyte
from ipaddress import ip_address

_LIBRARIES = ("libdcmi.so", "/usr/local/Ascend/driver/lib64/driver/libdcmi.so")
_MOST_CARDS, _ROCE_PORT, _IPV4 = 64, 1, 0


class _Address(Structure):
    _fields_ = (("octets", c_ubyte * 16), ("version", c_int))


def _addresses(driver: CDLL) -> Iterator[tuple[int, int, str]]:
    count, cards = c_int(), (c_int * _MOST_CARDS)()
    if driver.dcmi_init() or driver.dcmi_get_card_list(byref(count), cards, _MOST_CARDS):
        return
    for card in cards[: count.value]:
        if driver.dcmi_get_device_num_in_card(card, byref(count)):
            continue
        for chip in range(count.value):
            found, mask = _Address(), _Address()
            if not driver.dcmi_get_device_ip(card, chip, _ROCE_PORT, 0, byref(found), byref(mask)):
                octets = bytes(found.octets[: 4 if found.version == _IPV4 else 16])
                if any(octets):
                    yield card, chip, str(ip_address(octets))


def main() -> int:
    # It ends itself, so that a call that hangs cannot outlive even a window that was killed.
    faulthandler.dump_traceback_later(json.loads(sys.stdin.readline()), exit=True)
    for library in _LIBRARIES:
        with suppress(OSError):
            for found in _addresses(CDLL(library)):
                # On a line of its own, whatever the driver has printed.
                print("\naddress", *found, flush=True)
            break
    return 0


if __name__ == "__main__":
    sys.exit(main())
