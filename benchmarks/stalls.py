"""python -m benchmarks.stalls [ARGUMENT...]

Runs the window as `lanescope` does, and logs every stall of its thread with where it was.
"""

import sys
import threading
import time
import traceback
from collections import Counter
from typing import NamedTuple

LIMIT_SECONDS = 0.1
_TICK_MS = 5
_FRAMES_SHOWN = 4


class Stall(NamedTuple):
    seconds: float
    # Less than `seconds` where the thread waited: for the GIL, a lock, the disk or a core.
    busy_seconds: float
    place: str


class StallLog:
    """Make it on the UI thread, once the application exists."""

    def __init__(self) -> None:
        from PySide6.QtCore import Qt, QTimer

        self.stalls: list[Stall] = []
        self._places: Counter[str] = Counter()
        self._last = time.perf_counter(), time.thread_time()
        self._timer = QTimer(interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        threading.Thread(target=self._sample, args=[threading.get_ident()], daemon=True).start()

    def _tick(self) -> None:
        (wall, busy), places = self._last, self._places
        self._last, self._places = (time.perf_counter(), time.thread_time()), Counter()
        if self._last[0] - wall > LIMIT_SECONDS:
            place = max(places, key=places.__getitem__, default="with the GIL held throughout")
            self.stalls.append(stall := Stall(self._last[0] - wall, self._last[1] - busy, place))
            figures = f"{stall.seconds * 1000:.0f} ms, {stall.busy_seconds * 1000:.0f} ms busy"
            print(f"Stall of {figures}: {place}", file=sys.stderr, flush=True)

    def _sample(self, thread: int) -> None:
        while threading.main_thread().is_alive():
            if time.perf_counter() - self._last[0] > LIMIT_SECONDS / 5:
                frame = sys._current_frames().get(thread)
                stack = traceback.walk_stack(frame) if frame else ()
                names = [f"{frame.f_globals.get('__name__')}:{line}" for frame, line in stack]
                ours = [name for name in names[1:] if name.startswith("lanescope.")]
                self._places[" < ".join([*names[:1], *ours[:_FRAMES_SHOWN]])] += 1
            time.sleep(LIMIT_SECONDS / 5)


def main() -> None:
    from lanescope.app import cli, launch

    logs = []
    start = launch.start_application

    def start_and_watch() -> object:
        application = start()
        logs.append(StallLog())
        return application

    launch.start_application = start_and_watch
    sys.exit(cli.main())


if __name__ == "__main__":
    main()
