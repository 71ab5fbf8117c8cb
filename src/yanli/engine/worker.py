"""A thread for work that no event waits for."""

import atexit
import logging
import threading
from collections.abc import Callable


class Worker:
    """Does one piece of work at a time, and has a thread only while there is some.

    Long work looks at `stopping` between its steps. `patience` is the longest that `stop` waits for it, in seconds.
    """

    def __init__(self, name: str, patience: float | None = None) -> None:
        self.stopping = threading.Event()
        self._name, self._patience = name, patience
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._next: Callable[[], object] | None = None

    @property
    def is_busy(self) -> bool:
        return self._thread is not None

    def start(self, work: Callable[[], object]) -> None:
        """If it is busy, this comes next, in place of any other work that was waiting."""
        with self._lock:
            self._next = work
            if not self._thread:
                self._thread = threading.Thread(target=self._run, name=f"yanli-{self._name}", daemon=True)
                self._thread.start()

    def wait(self, seconds: float | None = None) -> None:
        with self._lock:
            thread = self._thread
        if thread:
            thread.join(seconds)

    def stop(self) -> None:
        """It can be started again afterwards."""
        self.stopping.set()
        self.wait(self._patience)
        self.stopping.clear()

    def _run(self) -> None:
        atexit.register(self.stop)  # a thread that is still inside the model at exit aborts the process
        while work := self._take_next():
            try:
                work()
            except Exception:
                logging.getLogger(__name__).exception("The %s thread failed", self._name)

    def _take_next(self) -> Callable[[], object] | None:
        with self._lock:
            work, self._next = self._next, None
            if not work:
                atexit.unregister(self.stop)
                self._thread = None
            return work
