"""What each command does. Results go to standard output, all else to standard error."""

import gc
import os
import sys
from argparse import Namespace
from importlib import import_module
from pathlib import Path

from lanescope.app.demo_folder import prepare_demo
from lanescope.app.info_command import info
from lanescope.app.opening import Opening
from lanescope.app.terminal import complain, load_ranks, read_settings
from lanescope.core.errors import RefusedError
from lanescope.core.folders import cache_folder
from lanescope.core.settings import Settings
from lanescope.core.stored import VIEW_SUFFIX
from lanescope.core.table_text import printable
from lanescope.core.text import english
from lanescope.core.trace import cache as index_cache
from lanescope.core.units import byte_size

OPERATOR_VIEWS = ("roofline", "memory-workload")
GRAPH_VIEWS = ("graph", "data-graph")
CLUSTER_VIEWS = ("rank-summary", "rank-heat-map")


def demo(options: Namespace) -> int:
    from lanescope.core.demo.writer import write_demo

    try:
        write_demo(options.folder, options.size, options.ranks)
    except FileExistsError as error:
        raise RefusedError(error.filename, "in_the_way") from error
    except OSError as error:
        raise RefusedError.unwritable(options.folder, error) from error
    print(printable(english("cli.demo_written", path=options.folder)))
    return 0


def cache(options: Namespace) -> int:
    settings = read_settings()
    if options.limit:
        try:
            settings.set(cache_limit_gb=options.limit)
        except OSError as error:
            raise RefusedError.unwritable(settings.file.path, error) from error
    if options.clear or options.limit:
        freed = index_cache.trim(0 if options.clear else options.limit * 10**9)
        print(english("cache.freed", size=byte_size(freed)))
    entries = index_cache.usage()
    size = byte_size(sum(entry.size for entry in entries))
    count = sum(entry.is_index for entry in entries)
    print(cache_folder())
    print(english("cache.usage", count=count, size=size, limit=settings.cache_limit_gb))
    return 0


def _has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def load_qt(off_screen: bool = sys.platform == "linux") -> bool:
    """Elsewhere than on Linux, only the system's own platform knows its fonts."""
    if off_screen:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        import_module("PySide6.QtOpenGLWidgets")
    except ImportError as error:
        complain(english("cli.no_qt", cause=error))
        return False
    return True


def export(options: Namespace) -> int:
    ranks = (
        []
        if options.view in (*OPERATOR_VIEWS, *GRAPH_VIEWS, *CLUSTER_VIEWS)
        else load_ranks(options.path)[0]
    )
    if not load_qt():
        return 1
    from lanescope.app.exporting import export_picture

    try:
        export_picture(ranks, options)
    except OSError as error:
        raise RefusedError.unwritable(options.output, error) from error
    return 0


def info_instead(options: Namespace) -> int:
    """For when the window cannot open."""
    paths = [*options.paths, *([prepare_demo()] if options.demo else [])]
    return info(Namespace(paths=paths, json=False)) if paths else 1


def window(options: Namespace) -> int:
    if not _has_display() and not options.screenshot:
        complain(english("cli.no_display"))
        return info_instead(options)
    gc.disable()  # until the window is made: collecting among imports takes time and frees nothing
    # Indexing starts now, while Qt loads.
    settings = Settings()
    traces = [path for path in options.paths if path.suffix != VIEW_SUFFIX]
    runs: list[list[Path]] = [[]] * options.demo + [traces] * bool(traces)
    openings = [Opening(paths, settings.cache_limit_gb) for paths in runs]
    try:
        if not load_qt(off_screen=not _has_display()):
            return 1
        from lanescope.app.launch import launch

        return launch(options, settings, openings)
    finally:
        gc.enable()
        for opening in openings:
            opening.cancel()
