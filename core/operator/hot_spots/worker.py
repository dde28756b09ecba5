"""The child process that parses one large record, and writes the arrays or why it cannot."""

import gc
import json
import pickle
import sys
from pathlib import Path

from lanescope.core.errors import RefusedError
from lanescope.core.operator.container import Container, Record
from lanescope.core.operator.hot_spots.parsing import parse


def main() -> None:
    gc.disable()
    path, record = json.loads(sys.stdin.readline())
    reply: tuple[object, object]
    try:
        reply = parse(Container(Path(path)), Record(*record)), None
    except RefusedError as refusal:
        reply = None, (refusal.code, refusal.details)
    pickle.dump(reply, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)


if __name__ == "__main__":
    main()
