"""Starting work off the GUI thread."""

import gc
import threading
from collections.abc import Callable

_running: set[threading.Thread] = set()
_lock = threading.Lock()


def start_thread(work: Callable[[], object], name: str) -> threading.Thread:
    """The garbage collector waits meanwhile: it runs on whichever thread allocates, and must free no Qt object here."""

    def run() -> None:
        try:
            work()
        finally:
            with _lock:
                _running.discard(thread)
                if not _running:
                    gc.enable()

    thread = threading.Thread(target=run, name=name, daemon=True)
    with _lock:
        gc.disable()
        _running.add(thread)
    thread.start()
    return thread
