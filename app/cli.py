"""The command line. Only the window imports Qt, and only when it opens."""

import argparse
import errno
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from lanescope.app import (
    commands,
    index_command,
    info_command,
    report_command,
    sql_command,
    table_command,
)
from lanescope.app.logs import start_log
from lanescope.app.terminal import complain
from lanescope.core.errors import NO_ROOM, RefusedError
from lanescope.core.table_text import FORMATS
from lanescope.core.text import LANGUAGES, english

_INTERRUPTED = 130
# The reader, such as `head`, has had enough. Windows says so with EINVAL.
_PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_OUTPUT_ERRORS = (*_PIPE_CLOSED, *NO_ROOM)
_VIEWS = (
    "timeline",
    "flame",
    *commands.OPERATOR_VIEWS,
    *commands.GRAPH_VIEWS,
    *commands.CLUSTER_VIEWS,
)


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def positive_number(text: str) -> float:
        if not 0 < kind(text) < float("inf"):
            raise ValueError(text)
        return kind(text)

    return positive_number


def _levels(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def _picture(text: str) -> Path:
    if Path(text).suffix.lower() not in (".png", ".svg"):
        raise argparse.ArgumentTypeError(english("cli.option.picture"))
    return Path(text)


def _page(text: str) -> Path:
    if Path(text).suffix.lower() not in (".html", ".htm"):
        raise argparse.ArgumentTypeError(english("cli.option.page"))
    return Path(text)


def _choice(text: str) -> tuple[str, str]:
    name, _, choice = text.partition("=")
    return name, choice


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print("lanescope", version("lanescope"))
        parser.exit()


def _command_parsers() -> dict[str, argparse.ArgumentParser]:
    parsers = {}

    def command(name: str, run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        parser = argparse.ArgumentParser(f"lanescope {name}", description=english(f"cli.{name}"))
        parser.set_defaults(run=run)
        parsers[name] = parser
        return parser

    info = command("info", info_command.info)
    info.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    info.add_argument("--json", action="store_true", help=english("cli.option.json"))
    table = command("table", table_command.table)
    table.add_argument("path", type=Path, metavar="PATH")
    table.add_argument("id", nargs="?", metavar="ID", help=english("cli.option.table"))
    table.add_argument("--rank", type=int, metavar="N", help=english("cli.option.rank"))
    for end in ("from", "to"):
        table.add_argument(f"--{end}-ns", type=int, metavar="NS", help=english(f"cli.option.{end}"))
    table.add_argument(
        "--option",
        type=_choice,
        action="append",
        default=[],
        metavar="NAME=CHOICE",
        help=english("cli.option.choice"),
    )
    table.add_argument("--format", choices=FORMATS, default="text")
    sql = command("sql", sql_command.sql)
    sql.add_argument("path", type=Path, metavar="PATH")
    sql.add_argument("query", metavar="QUERY", help=english("cli.option.query"))
    sql.add_argument("--chip", metavar="NAME", help=english("cli.option.chip"))
    sql.add_argument("--format", choices=FORMATS, default="text")
    index = command("index", index_command.index)
    index.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    index.add_argument("--scheduler", metavar="ADDRESS", help=english("cli.option.scheduler"))
    export = command("export", commands.export)
    export.add_argument("path", type=Path, metavar="PATH")
    export.add_argument("view", choices=_VIEWS, metavar="VIEW", help=", ".join(_VIEWS))
    export.add_argument("--bottom-up", action="store_true", help=english("cli.option.bottom_up"))
    export.add_argument("-o", dest="output", type=_picture, required=True, metavar="FILE.png|svg")
    export.add_argument("--width", type=_positive(int), default=1600, metavar="PIXELS")
    export.add_argument("--lang", choices=list(LANGUAGES), default="en")
    export.add_argument("--theme", choices=["light", "dark"], default="light")
    export.add_argument("--block", type=int, metavar="N", help=english("cli.option.block"))
    export.add_argument("--depth", type=_levels, metavar="N", help=english("cli.option.depth"))
    export.add_argument("--simplified", action="store_true", help=english("cli.option.simplified"))
    for parser in (table, export):
        parser.add_argument("--graph", metavar="NAME", help=english("cli.option.graph"))
        parser.add_argument(
            "--baseline", type=Path, metavar="PATH", help=english("cli.option.baseline")
        )
        parser.add_argument(
            "--baseline-rank", type=int, metavar="N", help=english("cli.option.baseline_rank")
        )
        parser.add_argument("--chip", metavar="NAME", help=english("cli.option.chip"))
    report = command("report", report_command.report)
    report.add_argument("path", type=Path, metavar="PATH")
    report.add_argument("-o", dest="output", type=_page, required=True, metavar="FILE.html")
    report.add_argument("--lang", choices=list(LANGUAGES), default="en")
    report.add_argument(
        "--baseline", type=Path, metavar="PATH", help=english("cli.option.baseline")
    )
    demo = command("demo", commands.demo)
    demo.add_argument("folder", type=Path, metavar="FOLDER")
    demo.add_argument(
        "--size", type=_positive(float), metavar="MB", help=english("cli.option.size")
    )
    demo.add_argument("--ranks", type=_positive(int), default=4, metavar="N")
    cache = command("cache", commands.cache)
    cache.add_argument("--clear", action="store_true", help=english("cli.option.clear"))
    cache.add_argument(
        "--limit", type=_positive(int), metavar="GB", help=english("cli.option.limit")
    )
    return parsers


def _window_parser(others: dict[str, argparse.ArgumentParser]) -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:8}{parser.description}" for name, parser in others.items())
    parser = argparse.ArgumentParser(
        "lanescope",
        description=english("cli.window"),
        epilog=f"{english('cli.commands')}\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
    parser.add_argument("--demo", action="store_true", help=english("cli.option.demo"))
    parser.add_argument("--lang", choices=list(LANGUAGES))
    parser.add_argument("--theme", choices=["light", "dark"])
    parser.add_argument(
        "--screenshot", type=Path, metavar="PNG", help=english("cli.option.screenshot")
    )
    parser.add_argument(
        "--version", action=_ShowVersion, nargs=0, help=english("cli.option.version")
    )
    parser.set_defaults(run=commands.window)
    return parser


def run(arguments: Sequence[str]) -> int:
    parsers = _command_parsers()
    if arguments and arguments[0] in parsers:
        options = parsers[arguments[0]].parse_intermixed_args(arguments[1:])
    else:
        options = _window_parser(parsers).parse_intermixed_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper) and getattr(options, "format", "text") != "text":
        # CSV and JSON are data: no locale may alter them.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    log_file = start_log()
    try:
        status = options.run(options)
        sys.stdout.flush()
    except RefusedError as refusal:
        complain(refusal)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError) and not error.filename and error.errno in _OUTPUT_ERRORS:
            return _give_up_output(error)
        logging.exception("Unexpected error")
        complain(english("error.unexpected", cause=repr(error), log=log_file))
        return 1
    return status


def _give_up_output(error: OSError) -> int:
    try:
        sys.stdout.flush()
    except OSError:  # the exit would try again, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno in _PIPE_CLOSED:
        return 0
    complain(english("cli.no_room", cause=error.strerror))
    return 1


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return run(sys.argv[1:])
