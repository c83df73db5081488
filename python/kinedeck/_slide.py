from __future__ import annotations

import csv
import io
import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Unpack

from . import _native
from ._effect import Effect
from ._errors import StaleError, UnknownNameError
from ._handle import Handle
from ._media import Image, Video
from ._options import FrameOptions, RenderOptions, TraceOptions
from ._output import Source, StrPath, arguments, read, warn
from ._rig import Graph, Links
from ._session import Session, Transaction
from ._shape import Frame, Group, LineEnd, Paint, Picture, Shape, Shapes, line_end, paint, shape_of
from ._table import Table
from ._text import Format


class Sample(NamedTuple):
    """Where a shape is at one time: its centre in fractions of the slide, its angle, and 0 opacity when hidden."""

    t: float
    shape: str
    x: float
    y: float
    angle: float
    opacity: float


class TextOptions(Frame, Format, total=False):
    """Where a text box goes, and how its text looks."""


class Slide(Handle):
    """A slide of a deck. Once it is deleted, using it raises `StaleError`."""

    __slots__ = ()

    def _get(self, field: str) -> Any:
        return self._session.native.slide(self._ids[0])[field]

    def _edit(self, command: object) -> None:
        self._session.apply({"slide": (self._ids[0], command)})

    @property
    def id(self) -> int:
        """Names it wherever it is moved, for as long as the deck is open."""
        return int(self._ids[0])

    @property
    def index(self) -> int:
        """Its place in `deck.slides`, from 0. Setting it moves the slide."""
        return self._session.native.slide_index(self._ids[0])

    @index.setter
    def index(self, index: int) -> None:
        self._edit({"move": {"to": index}})

    @property
    def number(self) -> int:
        """From 1, as `slides=` and warnings count."""
        return self.index + 1

    @property
    def name(self) -> str:
        """Often empty."""
        return str(self._get("name"))

    @name.setter
    def name(self, name: str) -> None:
        self._edit({"rename": name})

    @property
    def layout(self) -> str:
        """The name of its layout."""
        return str(self._get("layout"))

    @property
    def hidden(self) -> bool:
        """A hidden slide is left out of shows and videos."""
        return bool(self._get("hidden"))

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._edit({"set_hidden": hidden})

    @property
    def background(self) -> Paint:
        """As `Shape.fill`; setting `None` returns to the layout's."""
        color: str | None = self._get("background")
        return color

    @background.setter
    def background(self, value: Paint) -> None:
        self._edit({"set_background": None if value is None else paint(value)})

    @property
    def notes(self) -> str:
        """The speaker's notes."""
        return self._session.native.text(self._ids[0], "notes")

    @notes.setter
    def notes(self, text: str) -> None:
        self._session.apply({"text": (self._ids[0], "notes", {"set": text})})

    @property
    def transition(self) -> str | None:
        """How it enters: a name from `kinedeck.transitions()`, such as `push:left`."""
        name: str | None = self._get("transition")
        return name

    @transition.setter
    def transition(self, name: str | None) -> None:
        self._edit({"set_transition": {"name": name}})

    def set_shader(self, path: StrPath, duration: float = 1.5) -> None:
        """Makes a `.wgsl` or `.glsl` file its transition, which plays where `allow_shaders` is given.

        Elsewhere, and in other applications, the transition that it had plays, or else a fade.
        """
        file, source = _native.shader(os.fspath(path))
        self._edit({"set_shader": {"file": file, "source": source, "duration": duration}})

    @property
    def transition_duration(self) -> float:
        """Seconds; 0 without a transition."""
        return float(self._get("transition_duration") or 0)

    @transition_duration.setter
    def transition_duration(self, seconds: float) -> None:
        self._edit({"set_transition_duration": seconds})

    @property
    def advance(self) -> float | None:
        """Seconds after which it leaves by itself; `None` waits for a click."""
        seconds: float | None = self._get("advance")
        return seconds

    @advance.setter
    def advance(self, seconds: float | None) -> None:
        self._edit({"set_advance": seconds})

    @property
    def shapes(self) -> Shapes:
        """By index from the back, or by name."""
        return Shapes(self._session, self._ids[0])

    @property
    def effects(self) -> list[Effect]:
        """In the order in which they play, then those that shapes trigger."""
        return [Effect(self._session, self._ids[0], each["id"]) for each in self._session.native.effects(self._ids[0])]

    @property
    def links(self) -> Links:
        """Rods, ropes, hinges, pins and no-overlap rules, which every edit restores."""
        return Links(self._session, self._ids[0])

    @property
    def graph(self) -> Graph:
        """Nodes that derive some shapes' positions, sizes and angles from others'."""
        return Graph(self._session, self._ids[0])

    def _text_of(self, *kinds: str) -> str | None:
        found = self._session.native.placeholder(self._ids[0], kinds)
        return None if found is None else self._session.native.text(self._ids[0], {"shape": found[0]})

    def placeholder(self, kind: str, *others: str) -> Shape:
        """The first placeholder of one of these kinds; see `Shape.placeholder`."""
        if (found := self._session.native.placeholder(self._ids[0], (kind, *others))) is None:
            there = ", ".join(shape.placeholder for shape in self.shapes if shape.placeholder) or "none"
            raise UnknownNameError(f"placeholder: slide {self.number} has no {kind}; it has {there}")
        return shape_of(self._session, self._ids[0], *found)

    @property
    def title(self) -> str | None:
        """The text of its title placeholder; `None` if it has none."""
        return self._text_of("title")

    @title.setter
    def title(self, text: str) -> None:
        self.placeholder("title").text = text

    @property
    def body(self) -> str | None:
        """The text of its first body, content or subtitle placeholder; `None` if it has none."""
        return self._text_of("body", "content", "subtitle")

    @body.setter
    def body(self, text: str) -> None:
        self.placeholder("body", "content", "subtitle").text = text

    def _add(self, shape: object, name: str | None, frame: object) -> tuple[Any, int, int]:
        added = self._session.native.fresh_id()
        self._edit({"add_shape": {"id": added, "shape": shape, "frame": frame, "name": name}})
        return self._session, self._ids[0], added

    def add_shape(
        self,
        kind: str,
        *,
        name: str | None = None,
        text: str | None = None,
        fill: Paint = "accent1",
        **frame: Unpack[Frame],
    ) -> Shape:
        """Adds a `rectangle`, `ellipse`, `star`, `line` or any DrawingML preset; centred where no place is given."""
        with Transaction(self._session, "Add a shape"):
            shape = Shape(*self._add({"figure": kind}, name, frame))
            if fill != "accent1":
                shape.fill = fill
            if text is not None:
                shape.text = text
        return shape

    def add_text(self, text: str, *, name: str | None = None, **options: Unpack[TextOptions]) -> Shape:
        """Adds a text box. Without a `height`, it grows with its text."""
        format: dict[str, Any] = dict(options)
        frame = {key: format.pop(key) for key in Frame.__annotations__ if key in format}
        with Transaction(self._session, "Add text"):
            shape = Shape(*self._add("text_box", name, frame))
            shape.text = text
            shape._format(None, Format(**format))  # type: ignore[typeddict-item]
        return shape

    def add_picture(self, picture: Source, *, name: str | None = None, **frame: Unpack[Frame]) -> Picture:
        """Adds a picture. Given one side or none, it keeps its proportions."""
        return Picture(*self._add({"picture": read(picture)}, name, frame))

    def add_table(self, rows: Iterable[Iterable[object]], *, name: str | None = None, **frame: Unpack[Frame]) -> Table:
        """Adds a table of these values, the first row as its header."""
        texts = [["" if value is None else str(value) for value in row] for row in rows]
        size = {"rows": len(texts), "columns": max(map(len, texts), default=0)}
        with Transaction(self._session, "Add a table"):
            table = Table(*self._add({"table": size}, name, frame))
            for cells, row in zip(table.rows, texts, strict=True):
                for cell, text in zip(cells, row, strict=False):
                    cell.text = text
        return table

    def add_connector(
        self,
        start: LineEnd,
        end: LineEnd,
        route: Literal["straight", "elbow", "curved"] = "straight",
        *,
        name: str | None = None,
    ) -> Shape:
        """Adds an arrow between two shapes, to which it stays glued, or two points."""
        ends = {"from": line_end(self, "start", start), "to": line_end(self, "end", end)}
        return Shape(*self._add({"connector": {**ends, "route": route}}, name, {}))

    def paste(self, shapes: Iterable[Shape], shift: tuple[float, float] = (0, 0)) -> list[Shape]:
        """Adds copies, with their effects, of shapes from any one slide of this deck. Returns them back to front."""
        sources = list(shapes)
        if not sources:
            return []
        home = self._id_of("shapes", sources[0].slide if isinstance(sources[0], Shape) else self, Slide)
        ids = [Slide(self._session, home)._id_of("shapes", shape, Shape) for shape in sources]
        with Transaction(self._session, "Paste"):
            count = len(self.shapes)
            self._session.apply({"slide": (home, {"copy": ids})})
            self._edit({"paste": {"id": self._session.native.fresh_id(), "shift": shift}})
            return self.shapes[count:]

    def group(self, shapes: Iterable[Shape], *, name: str | None = None) -> Group:
        """Groups two or more shapes."""
        group = self._session.native.fresh_id()
        members = [self._id_of("shapes", shape, Shape) for shape in shapes]
        self._edit({"group": {"id": group, "shapes": members, "name": name}})
        return Group(self._session, self._ids[0], group)

    @property
    def gravity(self) -> float | None:
        """Points a second squared. `None` is 2000, or Impress's on a slide with its effects."""
        gravity: float | None = self._get("physics")["gravity"]
        return gravity

    @gravity.setter
    def gravity(self, gravity: float | None) -> None:
        self._set_physics(gravity=gravity)

    @property
    def open_edges(self) -> tuple[str, ...]:
        """Which of `left`, `top`, `right` and `bottom` bodies may leave by."""
        return tuple(edge for edge, is_open in self._get("physics")["open_edges"].items() if is_open)

    @open_edges.setter
    def open_edges(self, edges: Sequence[str]) -> None:
        known = self._get("physics")["open_edges"]
        edges = [edges] if isinstance(edges, str) else edges
        if unknown := set(edges) - set(known):
            raise UnknownNameError(f"open_edges: there is no edge {unknown.pop()!r}; there are {', '.join(known)}")
        self._set_physics(open_edges={edge: edge in edges for edge in known})

    def add_joint(
        self,
        kind: Literal["pin", "hinge", "rope", "spring"],
        shape: Shape,
        other: Shape | None = None,
        *,
        at: tuple[float, float] | None = None,
        other_at: tuple[float, float] | None = None,
        length: float | None = None,
        frequency: float = 2,
        damping: float = 0.2,
    ) -> None:
        """Ties a shape to another, or to the slide, while physics runs. It holds each at its centre by default."""
        settings = {"length": length} | ({"frequency": frequency, "damping": damping} if kind == "spring" else {})
        joint = {
            "kind": {kind: settings} if kind in ("rope", "spring") else kind,
            "shape": self._id_of("shape", shape, Shape),
            "other": None if other is None else self._id_of("other", other, Shape),
            "at": shape.center if at is None else at,
            "other_at": (other or shape).center if other_at is None else other_at,
        }
        with self._session:
            self._set_physics(joints=[*self._get("physics")["joints"], joint])

    def clear_joints(self) -> None:
        """Removes every joint."""
        self._set_physics(joints=[])

    def _set_physics(self, **settings: object) -> None:
        with self._session:
            self._edit({"set_physics": self._get("physics") | settings})

    def duplicate(self) -> Slide:
        """Adds a copy just after it."""
        copy = self._session.native.fresh_id()
        self._edit({"duplicate": {"id": copy}})
        return Slide(self._session, copy)

    def delete(self) -> None:
        """Removes it, and links to it."""
        self._edit("delete")

    def frame(self, **options: Unpack[FrameOptions]) -> Image:
        """One picture of it: as authored, at a `time`, or at some `progress` through its transition."""
        pixels, warnings = self._session.native.frame(self._ids[0], arguments(options, FrameOptions))
        warn(*warnings)
        return Image(pixels)

    def trace(self, **options: Unpack[TraceOptions]) -> list[Sample]:
        """Where every shape is over time, paced as the video."""
        text, warnings = self._session.native.trace(self._ids[0], arguments(options, TraceOptions))
        warn(*warnings)
        _, *rows = csv.reader(io.StringIO(text, newline=""))
        return [Sample(float(t), shape, *map(float, pose)) for t, shape, *pose in rows]

    def preview(self, **options: Unpack[RenderOptions]) -> Video:
        """A short, small video of it, transition included, for a notebook."""
        size = {} if "height" in options else {"width": 960}
        words = arguments({**size, "hold": 2, "click_pause": 0.5, **options, "slides": self.number}, RenderOptions)
        with tempfile.TemporaryDirectory() as folder:
            _, warnings = self._session.native.render(Path(folder, "preview.mp4"), words, None)
            warn(*warnings)
            return Video(Path(folder, "preview.mp4").read_bytes())

    def __reduce__(self) -> tuple[object, ...]:
        return _slide_at, (self._session, self.index)

    def _repr_png_(self) -> bytes:
        return self.frame(width=720).png()

    def __repr__(self) -> str:
        try:
            return f"<Slide {self.number}{f' {self.title!r}' if self.title else ''}>"
        except StaleError:
            return "<Slide, deleted>"


def _slide_at(session: Session, index: int) -> Slide:
    return Slide(session, session.native.slide_at(index))
