"""Links that every edit restores, and the update graph."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, TypeAlias

from ._errors import StaleError
from ._handle import Handle, LiveSequence
from ._session import Transaction
from ._shape import Shape

Point: TypeAlias = tuple[float, float]
End: TypeAlias = Shape | tuple[Shape, Point] | Point
"""A shape's centre; a shape and an offset from its centre; or a point on the slide."""
Datum: TypeAlias = Literal["x", "y", "angle", "width", "height", "opacity"]
"""`x` and `y` are those of the centre."""

if TYPE_CHECKING:
    Input: TypeAlias = "Node | float | bool"


class RigItem(Handle):
    __slots__ = ()

    def _view(self) -> dict[str, Any]:
        rig = self._session.native.slide(self._ids[0])["rig"]
        for item in rig["nodes"] + rig["links"]:
            if item["id"] == self._ids[1]:
                return dict(item)
        raise StaleError("id: it is not in the deck; it may have been deleted")

    def _edit(self, command: object) -> None:
        self._session.apply({"slide": (self._ids[0], {"rig": command})})

    def remove(self) -> None:
        """Shapes stay where they are."""
        self._edit({"remove": self._ids[1]})


def _name(variant: str | dict[str, object]) -> str:
    return variant if isinstance(variant, str) else next(iter(variant))


class Link(RigItem):
    """A rod, rope, hinge, pin or no-overlap rule. Each edit restores it with the least movement, in the same step."""

    __slots__ = ()

    @property
    def kind(self) -> str:
        """`rod`, `rope`, `hinge`, `pin` or `no_overlap`."""
        return _name(self._view()["kind"])


class Node(RigItem):
    """A node of the update graph, which runs after each edit and on each frame."""

    __slots__ = ()

    @property
    def kind(self) -> str:
        """Its operation, such as `add` or `follow`."""
        return _name(self._view()["operation"])

    @property
    def inputs(self) -> dict[str, Node]:
        """Those that are wired."""
        return {name: Node(self._session, self._ids[0], node) for name, node in self._view()["inputs"].items()}

    def wire(self, **inputs: Input | None) -> None:
        """Plugs a node or a constant into each named input; `None` unplugs it."""
        with Transaction(self._session, "Wire nodes"):
            for name, source in inputs.items():
                wired = None if source is None else Graph(self._session, self._ids[0])._source(name, source)
                self._edit({"wire": {"node": self._ids[1], "input": name, "from": wired}})


class RigPart(Handle):
    __slots__ = ()

    def _set(self, command: str, **fields: object) -> tuple[Any, int, int]:
        item = self._session.native.fresh_id()
        self._session.apply({"slide": (self._ids[0], {"rig": {command: {"id": item, **fields}}})})
        return self._session, self._ids[0], item

    def _shapes(self, shapes: Iterable[Shape]) -> list[int]:
        return [self._id_of("shapes", shape, Shape) for shape in shapes]

    def _items(self, kind: str) -> list[tuple[Any, int, int]]:
        items = self._session.native.slide(self._ids[0])["rig"][kind]
        return [(self._session, self._ids[0], item["id"]) for item in items]


class Links(RigPart, LiveSequence[Link]):
    """A slide's links. An end is a shape, a shape with an offset from its centre, or a point on the slide."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Link]:
        return iter([Link(*ids) for ids in self._items("links")])

    def _at(self, index: int) -> Link:
        return Link(*self._items("links")[index])

    def __len__(self) -> int:
        return len(self._items("links"))

    def _ends(self, *ends: End) -> list[dict[str, object]]:
        def anchor(end: Any) -> dict[str, object]:
            match end:
                case Shape() as shape:
                    return {"shape": self._id_of("ends", shape, Shape), "at": (0, 0)}
                case (Shape() as shape, at):
                    return {"shape": self._id_of("ends", shape, Shape), "at": at}
            return {"shape": None, "at": end}

        return [anchor(end) for end in ends]

    def rod(self, first: End, second: End, length: float | None = None) -> Link:
        """The ends stay `length` apart; by default, as far as they are now."""
        return Link(*self._set("set_link", kind={"rod": {"ends": self._ends(first, second), "length": length}}))

    def rope(self, first: End, second: End, length: float | None = None) -> Link:
        """The ends are never further apart than `length`."""
        return Link(*self._set("set_link", kind={"rope": {"ends": self._ends(first, second), "length": length}}))

    def hinge(self, first: End, second: End) -> Link:
        """The ends stay together."""
        return Link(*self._set("set_link", kind={"hinge": {"ends": self._ends(first, second)}}))

    def pin(self, shape: Shape) -> Link:
        """Links never move the shape."""
        return Link(*self._set("set_link", kind={"pin": self._id_of("shape", shape, Shape)}))

    def no_overlap(self, shapes: Iterable[Shape], gap: float = 0) -> Link:
        """The boxes around the shapes stay `gap` apart."""
        return Link(*self._set("set_link", kind={"no_overlap": {"shapes": self._shapes(shapes), "gap": gap}}))


class Graph(RigPart, LiveSequence[Node]):
    """A slide's update graph. Wherever a node is an input, a number or a flag will do."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Node]:
        return iter([Node(*ids) for ids in self._items("nodes")])

    def _at(self, index: int) -> Node:
        return Node(*self._items("nodes")[index])

    def __len__(self) -> int:
        return len(self._items("nodes"))

    def _source(self, name: str, source: Input) -> int:
        if isinstance(source, SupportsFloat):
            source = self._add({"flag" if isinstance(source, bool) else "number": source})
        return self._id_of(name, source, Node)

    def _add(self, operation: object, **inputs: Input) -> Node:
        with Transaction(self._session, "Add a node"):
            wired = {name: self._source(name, source) for name, source in inputs.items()}
            return Node(*self._set("set_node", operation=operation, inputs=wired))

    def _slot(self, shape: Shape, datum: Datum) -> tuple[int, Datum]:
        return self._id_of("shape", shape, Shape), datum

    def time(self, length: float) -> Node:
        """Runs from 0 to `length` seconds as the slide starts, and stays there."""
        return self._add({"time": {"length": length}})

    def read(self, shape: Shape, datum: Datum) -> Node:
        """One number of a shape."""
        return self._add({"read": self._slot(shape, datum)})

    def formula(self, text: str, /, **inputs: Input) -> Node:
        """Such as `formula("a * 2 + sin(t)", a=..., t=...)`."""
        return self._add({"formula": text}, **inputs)

    def combine(
        self, how: Literal["add", "subtract", "multiply", "divide", "min", "max", "greater"], a: Input, b: Input
    ) -> Node:
        """Arithmetic on two numbers; `greater` gives a flag."""
        return self._add(how, a=a, b=b)

    def switch(self, when: Input, then: Input, otherwise: Input) -> Node:
        """One of two numbers, by a flag."""
        return self._add("switch", **{"when": when, "then": then, "else": otherwise})

    def write(self, shape: Shape, datum: Datum, value: Input) -> Node:
        """Sets one number of a shape. Like every node that moves shapes, it has a flag input `active`."""
        return self._add({"write": self._slot(shape, datum)}, value=value)

    def equal(
        self, first: tuple[Shape, Datum], second: tuple[Shape, Datum], factor: float = 1, offset: float = 0
    ) -> Node:
        """`second = first * factor + offset`, in whichever direction an edit decides."""
        slots = {"first": self._slot(*first), "second": self._slot(*second)}
        return self._add({"equal": {**slots, "factor": factor, "offset": offset}})

    def follow(self, shape: Shape, leader: Shape, *, turns: bool = False) -> Node:
        """The shape keeps its place beside the leader, as a label does; with `turns`, also its angle."""
        own, led_by = self._shapes([shape, leader])
        return self._add({"follow": {"shape": own, "leader": led_by, "turns": turns}})

    def look_at(self, shape: Shape, target: Shape, angle: float = 0) -> Node:
        """The shape points its right side, turned by `angle`, at the target."""
        own, aim = self._shapes([shape, target])
        return self._add({"look_at": {"shape": own, "target": aim, "angle": angle}})

    def align(
        self, shapes: Iterable[Shape], edge: Literal["left", "center", "right", "top", "middle", "bottom"]
    ) -> Node:
        """The others line up with whichever moves."""
        return self._add({"align": {"shapes": self._shapes(shapes), "edge": edge}})

    def distribute(self, shapes: Iterable[Shape]) -> Node:
        """Spaces the centres evenly from the first to the last."""
        return self._add({"distribute": {"shapes": self._shapes(shapes)}})

    def connectors_follow(self, follow: bool = True) -> None:
        """Whether the slide's glued connectors follow their shapes through effects and physics."""
        self._session.apply({"slide": (self._ids[0], {"rig": {"set_connectors_follow": follow}})})
