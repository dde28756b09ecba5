"""Stand-ins for the Ascend driver: an npu-smi script, and a DCMI library compiled on the spot."""

import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

RULE = "+=========+=========+=========+"
HEAD = """+-----------------------------+
| npu-smi 25.2.0   Version: 25.2.0 |
+---------+---------+---------+
| NPU   Name   | Health | Power(W)  Temp(C)          Hugepages-Usage(page)|
| Chip  Phy-ID | Bus-Id | AICore(%) Memory-Usage(MB) HBM-Usage(MB)        |"""
PROCESS_HEAD = "| NPU  Chip | Process id | Process name | Process memory(MB) |"

# Card 0 has two chips. Card 32 has three: one with IPv6, one that fails and one with no address.
DCMI = """
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
struct address { unsigned char octets[16]; int version; };
static int is_ready;
int dcmi_init(void) { printf("chatter"); fflush(stdout); is_ready = 1; return 0; }
int dcmi_get_card_list(int *count, int *cards, int most) {
    *count = 2; cards[0] = 0; cards[1] = 32;
    return is_ready && most >= 2 ? 0 : -1;
}
int dcmi_get_device_num_in_card(int card, int *count) { *count = card ? 3 : 2; return 0; }
int dcmi_get_device_ip(
    int card, int chip, int kind, int port, struct address *ip, struct address *mask
) {
    const char *fault = card ? getenv("DCMI_FAULT") : NULL;
    if (fault && !strcmp(fault, "crash")) raise(SIGKILL);
    if (fault) sleep(60);
    memset(mask, 255, sizeof *mask);
    if (card && chip == 2) return 0;
    *ip = card ? (struct address){{0x20, 0x01, 0x0d, 0xb8, [15] = 7}, 1}
               : (struct address){{192, 0, 2, 10 + chip}, 0};
    return kind == 1 && port == 0 && !(card && chip == 1) ? 0 : -8005;
}
"""


def chip_lines(npu, chip, health="OK", busy=37):
    return (
        f"| {npu}  Ascend910 | {health} | 162.8  41  0 / 0 |\n"
        f"| {chip}  {npu + chip} | 0000:01:00.0 | {busy}  0 / 0  16384/ 65536 |"
    )


def output(chips, processes=()):
    return f"\n{RULE}\n".join([HEAD, *chips, PROCESS_HEAD, *processes, ""])


class Driver:
    def __init__(self, folder, monkeypatch):
        if sys.platform != "linux":
            pytest.skip("the stand-ins for the Ascend driver are for Linux")
        self.folder, self.program = folder, folder / "npu-smi"
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setenv("LD_LIBRARY_PATH", str(folder))

    def runs(self, script):
        self.program.write_text(
            f'#!/bin/sh\ncd "{self.folder}"\n[ "$*" = info ] || exit 9\necho >> calls\n{script}\n'
        )
        self.program.chmod(0o755)

    def prints(self, text):
        (self.folder / "output").write_text(text)
        self.runs("cat output")

    def hangs(self):
        (self.folder / "pid").write_text("")
        self.runs("sleep 60 &\necho $! > pid\nwait")

    @property
    def hung_pid(self):
        return int((self.folder / "pid").read_text() or 0)

    @property
    def calls(self):
        calls = self.folder / "calls"
        return len(calls.read_text()) if calls.exists() else 0

    def install_library(self):
        if not (compiler := shutil.which("cc")):
            pytest.skip("there is no C compiler for the stand-in DCMI library")
        command = [compiler, "-shared", "-fPIC", "-xc", "-", "-o", self.folder / "libdcmi.so"]
        subprocess.run(command, input=DCMI, text=True, check=True)


def wait_until_ended(pid):
    for _ in range(1000):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.01)
    pytest.fail(f"process {pid} lives on")
