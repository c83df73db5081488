from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, Unpack, overload

from ._effect import Effect, Key, Setting, Start, changed, flattened, pose
from ._errors import StaleError, UnknownNameError
from ._handle import Handle, LiveSequence
from ._output import Source, read
from ._session import Session, Transaction
from ._text import TextHolder

if TYPE_CHECKING:
    from ._slide import Slide


@dataclass(frozen=True)
class Gradient:
    """Evenly spaced colours along `angle`, clockwise from left-to-right; from the centre outwards without one."""

    colors: Sequence[str]
    angle: float | None = 90


Paint: TypeAlias = str | Gradient | bytes | None
"""A CSS colour, a theme colour such as `accent1`, a gradient, the bytes of a picture, or nothing."""


def paint(value: Paint) -> object:
    if isinstance(value, Gradient):
        return {"gradient": {"colors": value.colors, "angle": value.angle}}
    return "none" if value is None else {"picture": value} if isinstance(value, bytes) else {"solid": value}


class Frame(TypedDict, total=False):
    """The box before it is turned; `x` and `y` are its top left corner."""

    x: float
    y: float
    width: float
    height: float
    rotation: float
    flip_horizontal: bool
    flip_vertical: bool


class Shape(TextHolder):
    """A shape on a slide. Once it is deleted, using it raises `StaleError`."""

    __slots__ = ()

    def _place(self) -> object:
        return {"shape": self._ids[1]}

    def _get(self, field: str) -> Any:
        return self._session.native.shape(*self._ids)[field]

    def _edit(self, command: object) -> None:
        self._session.apply({"shape": (*self._ids, command)})

    @property
    def id(self) -> int:
        """Names it within its slide, for as long as the deck is open."""
        return int(self._ids[1])

    @property
    def slide(self) -> Slide:
        """The slide that it is on."""
        from ._slide import Slide

        return Slide(self._session, self._ids[0])

    @property
    def kind(self) -> str:
        """`shape`, `picture`, `connector`, `table`, `group` or `other`."""
        return str(self._get("kind"))

    @property
    def placeholder(self) -> str | None:
        """`title`, `subtitle`, `body`, `content`, `header`, `footer`, `date` or `slide-number`."""
        kind: str | None = self._get("placeholder")
        return kind

    @property
    def name(self) -> str:
        """What `slide.shapes[name]` finds it by."""
        return str(self._get("name"))

    @name.setter
    def name(self, name: str) -> None:
        self._edit({"rename": name})

    @property
    def description(self) -> str:
        """Alternative text."""
        return str(self._get("description"))

    @description.setter
    def description(self, text: str) -> None:
        self._edit({"describe": text})

    @property
    def hidden(self) -> bool:
        """A hidden shape is never drawn."""
        return bool(self._get("hidden"))

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._edit({"set_hidden": hidden})

    def place(self, **frame: Unpack[Frame]) -> None:
        """Moves, resizes, turns or flips it in one step. Glued connectors follow."""
        self._edit({"place": frame})

    @property
    def x(self) -> float:
        """Its left edge before it is turned, in points from the slide's."""
        return float(self._get("x"))

    @x.setter
    def x(self, points: float) -> None:
        self.place(x=points)

    @property
    def y(self) -> float:
        """Its top edge before it is turned, in points down from the slide's."""
        return float(self._get("y"))

    @y.setter
    def y(self, points: float) -> None:
        self.place(y=points)

    @property
    def width(self) -> float:
        """Points."""
        return float(self._get("width"))

    @width.setter
    def width(self, points: float) -> None:
        self.place(width=points)

    @property
    def height(self) -> float:
        """Points."""
        return float(self._get("height"))

    @height.setter
    def height(self, points: float) -> None:
        self.place(height=points)

    @property
    def center(self) -> tuple[float, float]:
        """The middle of its box."""
        return (self.x + self.width / 2, self.y + self.height / 2)

    @center.setter
    def center(self, point: tuple[float, float]) -> None:
        x, y = point
        self.place(x=x - self.width / 2, y=y - self.height / 2)

    @property
    def rotation(self) -> float:
        """Degrees clockwise about its centre."""
        return float(self._get("rotation"))

    @rotation.setter
    def rotation(self, degrees: float) -> None:
        self.place(rotation=degrees)

    @property
    def order(self) -> int:
        """Its place among its neighbours, from 0 at the back. Past the end is the front."""
        return int(self._get("order"))

    @order.setter
    def order(self, index: int) -> None:
        self._edit({"reorder": {"to": index}})

    @property
    def fill(self) -> Paint:
        """A colour, a `Gradient`, the bytes of a picture, or `None`. Only one colour reads back."""
        color: str | None = self._get("fill")
        return color

    @fill.setter
    def fill(self, value: Paint) -> None:
        self._edit({"set_fill": paint(value)})

    @property
    def line_color(self) -> str | None:
        """`None` for no outline."""
        color: str | None = self._get("line_color")
        return color

    @line_color.setter
    def line_color(self, color: str | None) -> None:
        self.set_line(color="none" if color is None else color)

    @property
    def line_width(self) -> float:
        """Points."""
        return float(self._get("line_width"))

    @line_width.setter
    def line_width(self, points: float) -> None:
        self.set_line(width=points)

    def set_line(
        self,
        color: str | None = None,
        width: float | None = None,
        *,
        dashes: Literal["solid", "dashed", "dotted"] | None = None,
        start_arrow: bool | None = None,
        end_arrow: bool | None = None,
    ) -> None:
        """Changes what is given of its outline."""
        line = {"color": color, "width": width, "dashes": dashes, "start_arrow": start_arrow, "end_arrow": end_arrow}
        self._edit({"set_outline": line})

    def move_end(self, which: Literal["start", "end"], to: LineEnd) -> None:
        """Moves one end of a line or a connector. Only a connector can be glued to a shape."""
        if which not in ("start", "end"):
            raise UnknownNameError(f"which: there is no {which!r}; there are start and end")
        self._edit({"move_end": {"last": which == "end", "to": line_end(self, "to", to)}})

    def set_shadow(
        self, color: str | None = "#00000059", *, offset: tuple[float, float] = (0, 4), blur: float = 10
    ) -> None:
        """Gives it a drop shadow; a colour of `None` takes that away."""
        self._edit({"set_shadow": None if color is None else {"color": color, "offset": offset, "blur": blur}})

    @property
    def link(self) -> str | Slide | None:
        """Where a click on it leads: an http, https or mailto address, or a slide."""
        return self._link_from(self._get("link"))

    @link.setter
    def link(self, target: str | Slide | None) -> None:
        self._edit({"set_link": self._link_to(target)})

    @property
    def physics(self) -> dict[str, Any]:
        """How it takes part in other shapes' physics, by the names that `set_physics` takes."""
        return flattened(self._get("physics"))

    def set_physics(self, **settings: object) -> None:
        """Sets `role` (`obstacle`, `ignored` or `woken-by-hit`), `bounce`, `friction` or `density`."""
        with self._session:
            self._edit({"set_physics": changed(self._get("physics"), settings)})

    @property
    def effects(self) -> list[Effect]:
        """Those that animate it."""
        self._get("name")
        effects = self._session.native.effects(self._ids[0])
        return [Effect(self._session, self._ids[0], each["id"]) for each in effects if each["shape"] == self.id]

    def animate(
        self,
        effect: str,
        *,
        start: Start = "on-click",
        trigger: Shape | None = None,
        paragraph: int | None = None,
        **options: Setting,
    ) -> Effect:
        """Adds an effect from `kinedeck.effects()`, with options such as `duration`, `delay` and `by`.

        `by="paragraph"` adds one effect for each paragraph, and returns the first.
        """
        return self._add_effect("animate", start, trigger, effect=effect, paragraph=paragraph, options=options)

    def _add_effect(self, command: str, start: Start, trigger: Shape | None, **fields: object) -> Effect:
        node = self._session.native.fresh_id()
        clicked = None if trigger is None else self._id_of("trigger", trigger, Shape)
        self._edit({command: {"id": node, "start": start, "trigger": clicked, **fields}})
        return Effect(self._session, self._ids[0], node)

    def throw(
        self,
        to: tuple[float, float] | None = None,
        *,
        duration: float | None = None,
        apex: float | None = None,
        turns: int = 0,
        scale: float | None = None,
        origin: tuple[float, float] | None = None,
        start: Start = "on-click",
        trigger: Shape | None = None,
    ) -> Effect:
        """Flies on a ballistic arc until its centre lands on `to`, or on its place in the layout.

        It sets off from `origin`, or from where it is. `apex` is the height of the arc above its higher end.
        """
        keeps_time = duration is not None and apex is not None
        throw = {"to": to, "from": origin, "apex": apex, "keeps_time": keeps_time, "turns": turns, "scale": scale}
        return self._add_effect("add_instrument", start, trigger, instrument={"throw": throw}, duration=duration)

    def bounce(
        self,
        height: float | None = None,
        *,
        duration: float | None = None,
        bounces: int = 3,
        restitution: float = 0.45,
        across: float = 0,
        start: Start = "on-click",
        trigger: Shape | None = None,
    ) -> Effect:
        """Drops from `height`, or from above the slide, and comes to rest exactly on its place in the layout."""
        bounce = {"height": height, "across": across, "bounces": bounces, "restitution": restitution}
        instrument = {"bounce": bounce | {"keeps_time": duration is not None}}
        return self._add_effect("add_instrument", start, trigger, instrument=instrument, duration=duration)

    def add_keys(
        self,
        keys: Iterable[Key],
        *,
        physical: float = 0,
        follow_through: Mapping[str, float] | None = None,
        cycle: Mapping[str, int | bool] | None = None,
        start: Start = "on-click",
        trigger: Shape | None = None,
    ) -> Effect:
        """Moves through poses. `physical`, from 0 to 1, is how far physics corrects the motion between them.

        `follow_through` may give a spring's `frequency`, `damping` and `settle`; `cycle` its `laps`, and `travels`.
        """
        poses = sorted(map(pose, keys), key=lambda pose: pose["time"])
        settings = {"keys": poses, "physical": physical, "follow_through": follow_through, "cycle": cycle}
        return self._add_effect("add_instrument", start, trigger, instrument={"keys": settings})

    def duplicate(self, name: str | None = None) -> Shape:
        """Adds a copy with its effects, just in front of it."""
        copy = self._session.native.fresh_id()
        self._edit({"duplicate": {"id": copy, "name": name}})
        return type(self)(self._session, self._ids[0], copy)

    def delete(self) -> None:
        """Removes it, its effects and those that it triggers."""
        self._edit("delete")

    def __repr__(self) -> str:
        try:
            return f"<{type(self).__name__} {self.name!r}>"
        except StaleError:
            return f"<{type(self).__name__}, deleted>"


LineEnd: TypeAlias = Shape | tuple[Shape, Literal["top", "left", "bottom", "right"]] | tuple[float, float]
"""A shape, the middle of one of its sides, or a point on the slide."""
SIDES = ("top", "left", "bottom", "right")


def line_end(owner: Handle, field: str, end: LineEnd) -> object:
    match end:
        case Shape():
            return {"shape": owner._id_of(field, end, Shape)}
        case (Shape() as shape, side):
            if side not in SIDES:
                raise UnknownNameError(f"{field}: there is no side {side!r}; there are {', '.join(SIDES)}")
            return {"side": (owner._id_of(field, shape, Shape), SIDES.index(side))}
    return {"point": end}


class Picture(Shape):
    """A picture, or a placeholder that can take one."""

    __slots__ = ()

    @property
    def data(self) -> bytes:
        """The bytes of its file."""
        return self._session.native.picture(*self._ids)

    def replace(self, picture: Source) -> None:
        """Shows another picture, cropped to fill the same frame undistorted. Its effects stay."""
        self._edit({"replace_picture": read(picture)})

    def crop(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> None:
        """Cuts these fractions from the picture. What is left fills the frame."""
        self._edit({"crop": (left, top, right, bottom)})


class Group(Shape):
    """Shapes that move as one. Styling a group styles its members."""

    __slots__ = ()

    @property
    def shapes(self) -> Shapes:
        """Its members, whose positions are also on the slide."""
        return Shapes(self._session, *self._ids)

    def ungroup(self) -> list[Shape]:
        """Leaves the members where they are, and returns them."""
        members = list(self.shapes)
        self._edit("ungroup")
        return members


# `_table` adds its own.
CLASSES: dict[str, type[Shape]] = {"picture": Picture, "content": Picture, "group": Group}


def shape_of(session: Session, slide: int, shape: int, kind: str | None = None) -> Shape:
    return CLASSES.get(kind or session.native.shape_class(slide, shape), Shape)(session, slide, shape)


class Shapes(LiveSequence[Shape]):
    """Back to front. A name finds a shape at any depth, and raises if it is missing or ambiguous."""

    def __init__(self, session: Session, slide: int, group: int | None = None) -> None:
        self._session = session
        self._slide = slide
        self._group = group

    def _entries(self) -> list[tuple[int, str]]:
        return self._session.native.shapes(self._slide, self._group)

    def __len__(self) -> int:
        return len(self._entries())

    def __iter__(self) -> Iterator[Shape]:
        return iter([shape_of(self._session, self._slide, *entry) for entry in self._entries()])

    def __contains__(self, shape: object) -> bool:
        if isinstance(shape, str):
            return any(each.name == shape for each in self.walk())
        return shape in list(self)

    def _at(self, index: int) -> Shape:
        return shape_of(self._session, self._slide, *self._entries()[index])

    @overload
    def __getitem__(self, index: int | str) -> Shape: ...
    @overload
    def __getitem__(self, index: slice) -> list[Shape]: ...
    def __getitem__(self, index: int | str | slice) -> Shape | list[Shape]:
        if not isinstance(index, str):
            return super().__getitem__(index)
        return shape_of(self._session, self._slide, *self._session.native.shape_named(self._slide, self._group, index))

    def __delitem__(self, index: int | str | slice) -> None:
        with Transaction(self._session, "Delete shapes"):
            for shape in self[index] if isinstance(index, slice) else [self[index]]:
                shape.delete()

    def get(self, name: str) -> Shape | None:
        """As `shapes[name]`, but `None` if there is none."""
        try:
            return self[name]
        except UnknownNameError:
            if name in self:
                raise
            return None

    def walk(self) -> Iterator[Shape]:
        """Every shape at any depth, each group before its members."""
        for shape in self:
            yield shape
            if isinstance(shape, Group):
                yield from shape.shapes.walk()
