"""Logs of scalars, and the pages that chart them."""

import struct

from lanescope.core.training.log_names import framed

START = 1_800_000_000


def _field(number, content):
    return bytes([number << 3 | 2, len(content)]) + content


def log(folder, series, first_step=1):
    """Appends to a run's summary file: for each tag, values at steps from `first_step`."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"events.out.events.summary.{START}.0.host_MS").open("ab") as file:
        if not file.tell():
            file.write(framed(_field(3, b"MindSpore.Event:1")))
        for tag, values in series.items():
            for step, value in enumerate(values, first_step):
                scalar = _field(1, tag.encode()) + struct.pack("<Bf", 3 << 3 | 5, value)
                varint = step & 127 | 128, step >> 7
                head = struct.pack("<BdBBB", 1 << 3 | 1, START + 2 * step, 2 << 3, *varint)
                file.write(framed(head + _field(5, _field(1, scalar))))
    return folder


def show_page(user, path, name):
    user.drop(path)
    state = user.window.training
    state.page_wanted.emit(state.root.runs[0] if name == "scalars" else None, name)
    panels = user.window.training_docks.panels
    user.qtbot.waitUntil(lambda: name in panels and hasattr(panels[name], "board"))
    user.settle()
    return panels[name]
