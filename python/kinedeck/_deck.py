from __future__ import annotations

import base64
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias, Unpack

from . import _native
from ._errors import EditError
from ._handle import LiveSequence
from ._media import Image
from ._options import FrameOptions, InfoOptions, OpenOptions, RenderOptions, TraceOptions
from ._output import Progress, Source, StrPath, Target, arguments, read, warn, watcher, write
from ._read_ahead import read_ahead
from ._session import Event, Session, Transaction
from ._slide import Sample, Slide

Format: TypeAlias = Literal["pptx", "odp", "fodp"]
ENDINGS: dict[str, Format] = {".pptx": "pptx", ".odp": "odp", ".fodp": "fodp"}
# A notebook shows this many slides of a deck.
SHOWN_SLIDES = 12


class Slides(LiveSequence[Slide]):
    """The slides of a deck, in order."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def __len__(self) -> int:
        return self._session.native.slide_count()

    def __iter__(self) -> Iterator[Slide]:
        read_ahead(self._session.native)
        return iter([Slide(self._session, slide) for slide in self._session.native.slides()])

    def _at(self, index: int) -> Slide:
        return Slide(self._session, self._session.native.slide_at(index))

    def __delitem__(self, index: int | slice) -> None:
        with Transaction(self._session, "Delete slides"):
            for slide in self[index] if isinstance(index, slice) else [self[index]]:
                slide.delete()


class Deck:
    """An open deck. `Deck()` has one blank slide of 960 x 540 points; `kinedeck.open` reads a file."""

    __slots__ = ("_session",)

    def __init__(self, **options: Unpack[OpenOptions]) -> None:
        self._session = Session(_native.Editor(None, arguments(options, OpenOptions)))

    @property
    def slides(self) -> Slides:
        """Counted from 0."""
        return Slides(self._session)

    @property
    def layouts(self) -> list[str]:
        """The names that `add_slide` takes."""
        return self._session.native.layouts()

    @property
    def width(self) -> float:
        """Of each slide, in points."""
        return self._session.native.size()[0]

    @property
    def height(self) -> float:
        """Of each slide, in points."""
        return self._session.native.size()[1]

    @property
    def format(self) -> Format:
        """That of the file it was read from."""
        return self._session.native.format()

    @property
    def title(self) -> str:
        """The title in the file's properties."""
        return self._session.native.title()

    @title.setter
    def title(self, title: str) -> None:
        self._session.apply({"deck": {"set_title": title}})

    def add_slide(
        self,
        layout: str | int | None = None,
        *,
        at: int | None = None,
        title: str | None = None,
        body: str | None = None,
    ) -> Slide:
        """Adds a slide; by default at the end, on the first layout with a title and a body."""
        with Transaction(self._session, "Add a slide"):
            slide = Slide(self._session, self._session.native.fresh_id())
            self._session.apply({"deck": {"add_slide": {"id": slide.id, "layout": layout, "at": at}}})
            if title is not None:
                slide.title = title
            if body is not None:
                slide.body = body
        return slide

    def replace_text(self, old: str | Mapping[str, object], new: str | None = None) -> int:
        """Replaces `old` with `new`, or each key of a mapping with its value, and returns how many it replaced.

        It looks in all shapes, tables and notes. A match may span runs, and keeps its formatting.
        What one replacement puts in is never matched by another.
        """
        if isinstance(old, Mapping) != (new is None):
            raise TypeError("give the old and the new text, or one mapping")
        pairs = [(key, str(value)) for key, value in old.items()] if isinstance(old, Mapping) else [(old, new)]
        with self._session as native:
            count = native.count_text([key for key, _ in pairs])
            native.apply({"deck": {"replace_text": pairs}})
        return count

    def transaction(self, name: str) -> Transaction:
        """`with deck.transaction("Tidy up"):` is one undo step and one event. Nested ones join the outer one."""
        return Transaction(self._session, name)

    def undo(self) -> bool:
        """Whether there was a step to undo."""
        with self._session as native:
            return native.undo()

    def redo(self) -> bool:
        """Whether there was a step to redo."""
        with self._session as native:
            return native.redo()

    @property
    def history(self) -> list[str]:
        """The names of the steps that `undo` can take back, oldest first."""
        return self._session.native.history()

    def subscribe(self, listener: Callable[[Event], object]) -> Callable[[], None]:
        """Calls `listener` once for each change, undo and redo. Returns the function that stops that.

        A listener's own edits take effect, as a step of their own, once every listener has heard the event.
        """
        if not callable(listener):
            raise TypeError(f"listener: expected a function, not {type(listener).__name__}")
        session = self._session

        def unsubscribe() -> None:
            with session as native:
                if listener in session.listeners:
                    session.listeners.remove(listener)
                native.keep_events(bool(session.listeners))

        with session as native:
            native.keep_events(True)
            session.listeners.append(listener)
        return unsubscribe

    def copy(self) -> Deck:
        """An independent deck, with no history or listeners. The two share whatever neither changes."""
        return _adopt(Session(self._session.native.copy()))

    def __copy__(self) -> Deck:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Deck:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return _adopt, (self._session,)

    def to_bytes(self, format: Format | None = None) -> bytes:
        """The deck as a file, by default in its own format. Whatever that cannot hold gives a `DeckWarning`."""
        return self._session.to_bytes(format)

    def save(self, target: Target, format: Format | None = None) -> None:
        """Saves to a path or a binary file, in the format that its name ends in. A failure leaves a path's old file.

        `format` is for a file object, which without it or such a name gets the deck's own.
        """
        if not isinstance(target, str | os.PathLike):
            ending = Path(str(getattr(target, "name", ""))).suffix.lower()
            write(target, self.to_bytes(format or ENDINGS.get(ending)))
        elif format is not None:
            raise TypeError("a path's extension names its format")
        else:
            warn(*self._session.native.save(target))

    def render(self, output: StrPath, *, progress: Progress = None, **options: Unpack[RenderOptions]) -> list[Path]:
        """Writes .mp4, .webm, .gif, .pdf, or PNGs such as `out/%04d.png`, and returns the files written."""
        words = arguments({**options, "slides": self._numbers(options.get("slides"))}, RenderOptions)
        files, warnings = self._session.native.render(output, words, watcher(progress))
        warn(*warnings)
        return files

    def _numbers(self, slides: object) -> object:
        if isinstance(slides, Slide):
            return self._numbered(slides).number
        if isinstance(slides, Iterable) and not isinstance(slides, str | range):
            return [self._numbered(each).number if isinstance(each, Slide) else each for each in slides]
        return slides

    def _numbered(self, slide: int | Slide) -> Slide:
        if isinstance(slide, Slide):
            if slide._session is not self._session:
                raise EditError("slide: it belongs to another deck")
            return slide
        if not hasattr(slide, "__index__"):
            raise TypeError(f"slide: expected a number or a Slide, not {type(slide).__name__}")
        if not 1 <= slide <= len(self.slides):
            raise IndexError(f"there is no slide {slide}; there are {len(self.slides)}, numbered from 1")
        return self.slides[slide - 1]

    def frame(self, slide: int | Slide, **options: Unpack[FrameOptions]) -> Image:
        """`Slide.frame` of the slide with this number, from 1."""
        return self._numbered(slide).frame(**options)

    def trace(self, slide: int | Slide, **options: Unpack[TraceOptions]) -> list[Sample]:
        """`Slide.trace` of the slide with this number, from 1."""
        return self._numbered(slide).trace(**options)

    def info(self, **options: Unpack[InfoOptions]) -> dict[str, Any]:
        """What `kinedeck info --json` prints."""
        info: dict[str, Any] = json.loads(self._session.native.info(arguments(options, InfoOptions)))
        return info

    def _repr_html_(self) -> str:
        pictures = (base64.b64encode(slide.frame(width=480).png()).decode() for slide in self.slides[:SHOWN_SLIDES])
        style = "width: 240px; margin: 4px; outline: 1px solid #8884; display: inline"
        more = len(self.slides) - SHOWN_SLIDES
        tags = "".join(f'<img src="data:image/png;base64,{picture}" style="{style}">' for picture in pictures)
        return f"<div>{tags}</div>" + (f"<p>and {more} more</p>" if more > 0 else "")

    def __repr__(self) -> str:
        return f"<Deck of {len(self.slides)} slides>"


def _adopt(session: Session) -> Deck:
    deck = Deck.__new__(Deck)
    deck._session = session
    return deck


def open(source: Source, **options: Unpack[OpenOptions]) -> Deck:
    """Opens ODP, flat ODP or PPTX from a path, bytes or a binary file. The deck keeps no hold on the file."""
    file = Path(source) if isinstance(source, str | os.PathLike) else read(source)
    return _adopt(Session(_native.Editor(file, arguments(options, OpenOptions))))


def join(parts: Iterable[StrPath], output: StrPath) -> Path:
    """Joins MP4 files that were rendered from ranges of one deck, without encoding them again."""
    if isinstance(parts, str | os.PathLike):
        raise TypeError("parts: expected several paths, not one")
    _native.join([Path(part) for part in parts], output)
    return Path(output)


def effects() -> dict[str, str]:
    """The names that `Shape.animate` takes, each with what it does."""
    return dict(_native.effects())


def transitions() -> dict[str, str]:
    """The names that `Slide.transition` takes, each with what it does."""
    return dict(_native.transitions())
