"""Opens paths in the background. It has no Qt, so it can start before the window does."""

import logging
import queue
import threading
from collections.abc import Sequence
from concurrent.futures import as_completed
from pathlib import Path
from typing import TYPE_CHECKING

from lanescope.app.demo_folder import prepare_demo
from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.folders import data_folder
from lanescope.core.inputs import Found, find_inputs
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.fingerprint import number_copies
from lanescope.core.trace.loading import Loading
from lanescope.core.trace.profile_folder import Listing

if TYPE_CHECKING:
    from lanescope.core.trace.view.card import Card

# With more ranks than this, only the first is loaded until the user asks for others.
EAGER_RANKS = 16

log = logging.getLogger(__name__)


class Opening:
    """Paths opened together are one run. No paths means the demo."""

    def __init__(
        self, paths: list[Path], cache_limit_gb: int, sources: Sequence[RankSource] = ()
    ) -> None:
        """With `sources`, ranks that an earlier opening of the paths left for later."""
        self.paths = [path.absolute() for path in paths]
        # Where it looks: for the demo, its folder. Known before anything is found.
        self.places = self.paths
        # What was found, each rank as it becomes ready, each refusal, and None at the end.
        self.results: queue.SimpleQueue[Found | list[Card] | RefusedError | None] = (
            queue.SimpleQueue()
        )
        self.sources = list(sources)
        # These two are known before `sources` is.
        self.deferred: list[RankSource] = []
        self.copies: dict[Path, int] = {}
        # Set it once the window is up: until then, loading numba here would only delay that.
        self.may_build_cards = threading.Event()
        self._cache_limit_gb = cache_limit_gb
        self._loading: Loading | None = None
        self._cancelled = self._compiling = False
        self._lock = threading.Lock()
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def fraction(self) -> float:
        return self._loading.fraction if self._loading else 0.0

    @property
    def compiling(self) -> bool:
        return self._compiling or bool(self._loading and self._loading.compiling)

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            if self._loading:
                self._loading.cancel()
        self.may_build_cards.set()

    def _run(self) -> None:
        try:
            if not self.sources:
                self._find()
            with self._lock:
                if self.sources and not self._cancelled:
                    self._loading = Loading(self.sources, self._cache_limit_gb)
            self.may_build_cards.wait()
            if self._loading and not self._cancelled:
                self._build_cards(self._loading)
        except RefusedError as refusal:
            self.results.put(refusal)
        except CancelledError:
            pass
        except Exception as error:
            self._fail(self.paths[0] if self.paths else data_folder(), error)
        self.results.put(None)

    def _find(self) -> None:
        self.places, parts = self.paths or [prepare_demo()], []
        for path in self.places:
            try:
                parts.append(find_inputs(path, self._list))
            except RefusedError as refusal:
                self.results.put(refusal)
        self.results.put(Found.joined(parts, self.places))
        sources = list({each.path: each for part in parts for each in part.own_ranks}.values())
        self.copies = number_copies(sources)
        if len(sources) > EAGER_RANKS:
            self.deferred, sources = sources[1:], sources[:1]
        self.sources = sources

    def _list(self, folder: Path) -> Listing:
        if self._cancelled:  # the search of a whole disk would go on for minutes
            raise CancelledError
        return Listing(folder)

    def _build_cards(self, loading: Loading) -> None:
        from lanescope.core.native.compiler import on_compile
        from lanescope.core.trace.view.card import cards_of
        from lanescope.core.trace.view.sheet import load_kernels

        with on_compile(lambda: setattr(self, "_compiling", True)):
            load_kernels()
        self._compiling = False
        sources = dict(zip(loading.futures, loading.sources, strict=True))
        for future in as_completed(sources):
            try:
                self.results.put(cards_of(future.result()))
            except RefusedError as refusal:
                self.results.put(refusal)
            except CancelledError:
                pass
            except Exception as error:
                self._fail(sources[future].path, error)

    def _fail(self, path: Path, error: Exception) -> None:
        log.exception("Opening %s failed", path)
        self.results.put(RefusedError(path, "indexer_failed", cause=repr(error)))
