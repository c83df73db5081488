"""Turn-taking between threads, transactions, and listeners, around one native editor."""

from __future__ import annotations

import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Literal

from . import _native
from ._errors import BusyError, EditError, ListenerWarning
from ._output import warn

# Seconds. A thread that waited for ever could be the very one that the transaction is waiting for.
PATIENCE = 10.0


@dataclass(frozen=True)
class Event:
    """What one edit, undo or redo changed."""

    cause: Literal["edit", "undo", "redo"]
    name: str
    """The step's name in the history."""
    deck: tuple[str, ...]
    """The fields of the deck itself that changed, such as `order`."""
    slides: dict[int, tuple[str, ...]]
    """By `Slide.id`: `added`, `removed`, or the fields that changed. Empty where only shapes did."""
    shapes: dict[tuple[int, int], tuple[str, ...]]
    """The same, by `Slide.id` and `Shape.id`."""


def _event(cause: Literal["edit", "undo", "redo"], name: str, changes: dict[str, Any]) -> Event:
    slides = changes["slides"]
    return Event(
        cause,
        name,
        tuple(changes["deck"]),
        {slide["id"]: tuple(slide["fields"]) for slide in slides},
        {(slide["id"], shape["id"]): tuple(shape["fields"]) for slide in slides for shape in slide["shapes"]},
    )


class Session:
    """As a context manager, it is this thread's turn to edit, and listeners hear of the edit at its end."""

    def __init__(self, native: _native.Editor) -> None:
        self.native = native
        self.listeners: list[Callable[[Event], object]] = []
        self._lock = threading.RLock()
        self._depth = 0

    def __enter__(self) -> _native.Editor:
        if not self._lock.acquire(timeout=PATIENCE):
            raise BusyError(f"another thread has had a transaction open on this deck for {PATIENCE:g} seconds")
        self._depth += 1
        return self.native

    def __exit__(self, *_: object) -> None:
        try:
            if self._depth == 1 and self.listeners:
                self._tell_listeners()
        finally:
            self._depth -= 1
            self._lock.release()

    def __reduce__(self) -> tuple[object, ...]:
        return _reopen, (self.to_bytes(), self.native.open_arguments())

    def to_bytes(self, format: str | None = None) -> bytes:
        data, warnings = self.native.to_bytes(format or self.native.format())
        warn(*warnings)
        return data

    def apply(self, command: dict[str, object]) -> None:
        with self as native:
            native.apply(command)

    def _tell_listeners(self) -> None:
        for _ in range(_native.MOST_QUEUED_EDITS):
            while event := self.native.next_event():
                for listener in list(self.listeners):
                    self._tell(listener, _event(*event))
            try:
                if not self.native.apply_queued():
                    return
            except EditError as refusal:
                warn(f"a listener's edit was refused: {refusal}", category=ListenerWarning)
        self.native.clear_queue()
        warn("listeners keep answering each other's edits, and were stopped", category=ListenerWarning)

    def _tell(self, listener: Callable[[Event], object], event: Event) -> None:
        """The listener sees its own edits, which are then taken back and queued behind the event."""
        self.native.begin("")
        try:
            listener(event)
        except BaseException as error:
            self.native.cancel()
            if not isinstance(error, Exception):
                raise
            warn(f"a listener raised:\n{traceback.format_exc()}", category=ListenerWarning)
        else:
            self.native.queue()


def _reopen(data: bytes, words: list[str]) -> Session:
    return Session(_native.Editor(data, words))


class Transaction:
    """One undo step and one event. An exception restores the old state and reaches the caller."""

    def __init__(self, session: Session, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"name: expected a string, not {type(name).__name__}")
        self._session = session
        # A name that cannot be encoded must fail here, before it is this thread's turn.
        self._name = name.encode().decode()

    def __enter__(self) -> None:
        self._session.__enter__().begin(self._name)

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        try:
            if kind is None:
                self._session.native.commit()
            else:
                self._session.native.cancel()
        finally:
            self._session.__exit__()
