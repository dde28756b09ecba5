#!/usr/bin/env python3
"""Tries an installed Lanescope from the command line, on any system."""

import argparse
import html
import json
import os
import struct
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

# Runs the program in the test's folder, and returns what it printed.
Lanescope = Callable[..., str]
DEMO = "演示 data"
TRACE = f"{DEMO}/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json"
OPERATOR = f"{DEMO}/OPPROF_synthetic_tuned/visualize_data.bin"
RUN = f"{DEMO}/runs/sgd_small_batch"
_LEAST_PICTURE_BYTES = 5_000


def expect(holds: object, claim: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def output_of(command: list[str], **options: object) -> str:
    """Fails on any complaint, such as that kernels are being compiled."""
    result = subprocess.run(command, capture_output=True, timeout=300, **options)
    if result.returncode or result.stderr:
        raise SystemExit(f"FAILED: {command}\n{result.stderr.decode(errors='replace')}")
    return result.stdout.decode(errors="replace")


def files_in(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def svg_text(path: Path) -> str:
    return " ".join(ElementTree.parse(path).getroot().itertext())


def is_picture(path: Path) -> bool:
    """A blank one packs into less."""
    content = path.read_bytes()
    is_wide = struct.unpack_from(">I", content, 16)[0] >= 100
    return content.startswith(b"\x89PNG") and is_wide and len(content) > _LEAST_PICTURE_BYTES


def count_slices(lanescope: Lanescope) -> int:
    query = "select count(*) as n from slices"
    return json.loads(lanescope("sql", TRACE, query, "--format", "json"))[0]["n"]


def try_commands(lanescope: Lanescope, folder: Path) -> None:
    expect(lanescope("--version").startswith("lanescope "), "it knows its version")
    expect(lanescope("-P", "-m", "self_test"), "every module loads, and every kernel is compiled")
    lanescope("demo", DEMO)
    events = json.loads((folder / TRACE).read_bytes())
    [rank] = json.loads(lanescope("info", TRACE, "--json"))["ranks"]
    slices = sum(event["ph"] == "X" for event in events)
    expect(rank["slices"] == slices, f"a child indexes the {slices} slices of a trace")
    expect(count_slices(lanescope) == slices, "SQL counts as many")
    for path, table in ((TRACE, "call-tree"), (OPERATOR, "operator-info"), (RUN, "scalars")):
        expect(json.loads(lanescope("table", path, table, "--format", "json")), f"{table} has rows")
    for path, view, word in (
        (TRACE, "timeline", "调用栈"),
        (OPERATOR, "roofline", "算术强度"),
        (RUN, "graph", "WithLossCell"),
    ):
        for suffix in ("png", "svg"):
            lanescope("export", path, view, "-o", f"{view}.{suffix}", "--lang", "zh_CN")
        expect(is_picture(folder / f"{view}.png"), f"the {view} exports as PNG")
        expect(
            word in svg_text(folder / f"{view}.svg"), f"the {view} exports as SVG, with its text"
        )
    lanescope("report", DEMO, "-o", "report.html")
    page = (folder / "report.html").read_text(encoding="utf-8")
    findings = json.loads(lanescope("sql", DEMO, "from findings", "--format", "json"))
    expect(page.count("data:image/") >= 2, "the report has charts")
    expect(html.escape(findings[0]["finding"]) in page, "and names the first finding")
    lanescope("--demo", "--lang", "zh_CN", "--screenshot", "window.png")
    expect(is_picture(folder / "window.png"), "the window draws the demo")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the installed lanescope or lanescope.exe")
    program = parser.parse_args().program.resolve()
    # All of a macOS bundle.
    home = program.parents[1] if program.parent.name == "MacOS" else program.parent
    before = files_in(home)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        own = {f"LANESCOPE_{kind}_DIR": str(folder / f"我的 {kind}") for kind in ("CACHE", "DATA")}

        def lanescope(*arguments: str) -> str:
            return output_of([str(program), *arguments], cwd=folder, env=os.environ | own)

        try_commands(lanescope, folder)
        log = "".join(file.read_text(encoding="utf-8") for file in folder.glob("*/lanescope.log"))
        expect("Traceback" not in log, f"no error was logged\n{log}".strip())
    expect(files_in(home) == before, "nothing was written to the program's folder")


if __name__ == "__main__":
    main()
