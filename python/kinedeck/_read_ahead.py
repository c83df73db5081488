"""Whoever lists every slide goes on to use them, so the other cores read them meanwhile."""

import os
import threading

from . import _native

# With fewer slides than this, starting threads costs more than it saves.
LEAST_UNREAD = 8

_reading = threading.Lock()
if hasattr(os, "register_at_fork"):
    # A child would wait for ever for a slide that one of its parent's threads was reading.
    os.register_at_fork(before=_reading.acquire, after_in_parent=_reading.release, after_in_child=_reading.release)


def read_ahead(native: _native.Editor) -> None:
    def read() -> None:
        with _reading:
            native.read_all()

    if native.unread_count() >= LEAST_UNREAD:
        threading.Thread(target=read, name="kinedeck reader").start()
