"""The files of one rank on disk, and which of them are ours to replace."""

import errno
import json
import re
from contextlib import suppress
from pathlib import Path

_NAME = re.compile(r"rank(0|[1-9][0-9]*)_ascend_pt")


class RankFolder:
    def __init__(self, parent: Path, rank: int) -> None:
        self.path = parent / f"rank{rank}_ascend_pt"
        self.metadata = self.path / "profiler_metadata.json"
        self.info = self.path / f"profiler_info_{rank}.json"
        self.output = self.path / "ASCEND_PROFILER_OUTPUT"
        self.trace = self.output / "trace_view.json"
        self.kernel_details = self.output / "kernel_details.csv"
        self.step_trace = self.output / "step_trace_time.csv"
        self.memory_record = self.output / "memory_record.csv"
        self.operator_memory = self.output / "operator_memory.csv"
        self.module_memory = self.output / "npu_module_mem.csv"
        self.communication = self.output / "communication.json"
        self.matrix = self.output / "communication_matrix.json"

    def is_demo(self) -> bool:
        # A link leads to files that were not written here.
        if self.path.is_symlink() or self.output.is_symlink():
            return False
        try:
            metadata = json.loads(self.metadata.read_bytes())
        except (OSError, ValueError):
            return False
        return isinstance(metadata, dict) and metadata.get("synthetic") is True

    def remove(self) -> None:
        """Anything that the user added stays, and so does the folder that holds it."""
        memory = (self.memory_record, self.operator_memory, self.module_memory)
        outputs = (self.trace, self.kernel_details, self.step_trace, *memory)
        # The metadata goes last: while it is there, a half-removed folder is known as a demo's.
        for file in (*outputs, self.communication, self.matrix, self.info, self.metadata):
            file.unlink(missing_ok=True)
        for folder in (self.output, self.path):
            with suppress(OSError):
                folder.rmdir()


def remove_earlier_demo(parent: Path) -> None:
    """Raises FileExistsError, with nothing removed, if any rank folder is not a demo's."""
    names = (_NAME.fullmatch(path.name) for path in sorted(parent.iterdir()))
    folders = [RankFolder(parent, int(name[1])) for name in names if name]
    for folder in folders:
        if not folder.is_demo():
            raise FileExistsError(errno.EEXIST, "Not part of a demo", str(folder.path))
    for folder in folders:
        folder.remove()
