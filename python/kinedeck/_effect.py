from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._errors import EditError, StaleError, UnknownNameError
from ._handle import Handle

if TYPE_CHECKING:
    from ._shape import Shape

Start: TypeAlias = Literal["on-click", "with-previous", "after-previous"]
Setting: TypeAlias = bool | float | str | tuple[float, float]


@dataclass(frozen=True)
class Key:
    """A pose at a time. What it leaves as `None` passes through it unchanged."""

    time: float
    center: tuple[float, float] | None = None
    angle: float | None = None
    """On top of the authored angle; whole turns count."""
    scale: tuple[float, float] | None = None
    opacity: float | None = None
    color: tuple[int, int, int] | None = None
    interval: Literal["step", "linear", "bezier", "viscous", "clamped"] = "clamped"
    """How it goes on to the next key."""
    pinned: bool = False
    """Making the motion physical does not move it."""
    airborne: bool = False
    """In physical motion, it flies to the next key on an arc."""
    fulcrum: Literal["automatic", "none"] | dict[str, tuple[float, float]] = "automatic"
    """`{"at": (x, y)}`, in fractions of its box, is a point that stays put while it turns."""
    stretch: float = 1
    """Set by retiming, so that the path keeps its shape."""


def pose(key: Key) -> dict[str, Any]:
    if not isinstance(key, Key):
        raise TypeError(f"key: expected a Key, not {type(key).__name__}")
    return vars(key)


def flattened(settings: dict[str, Any]) -> dict[str, Any]:
    """Physics settings without their grouping into material and launch."""
    groups = [settings.get("material", {}), settings.get("launch", {})]
    own = {name: value for name, value in settings.items() if name not in ("material", "launch")}
    return {**own, **groups[0], **groups[1]}


def changed(settings: dict[str, Any], changes: dict[str, object]) -> dict[str, Any]:
    """The same settings, with each of `changes` put into its group."""
    known = flattened(settings)
    for name, value in changes.items():
        if name not in known:
            raise UnknownNameError(f"{name}: there is no such setting; there are {', '.join(known)}")
        groups = (settings.get("material", {}), settings.get("launch", {}), settings)
        next(group for group in groups if name in group)[name] = value
    return settings


class Effect(Handle):
    """One entry of a slide's list of animations."""

    __slots__ = ()

    def _view(self) -> dict[str, Any]:
        for effect in self._session.native.effects(self._ids[0]):
            if effect["id"] == self._ids[1]:
                return effect
        raise StaleError("effect: the effect is not in the deck; it may have been deleted")

    def _edit(self, command: object) -> None:
        self._session.apply({"effect": (*self._ids, command)})

    def _shape(self, field: str) -> Shape | None:
        from ._shape import shape_of

        shape = self._view()[field]
        return None if shape is None else shape_of(self._session, self._ids[0], shape)

    @property
    def name(self) -> str:
        """Its name in `kinedeck.effects()`, or else Impress's name for it. Pose keys are `keys`."""
        return str(self._view()["name"])

    @property
    def kind(self) -> str:
        """`entrance`, `emphasis`, `exit`, `path`, `media` or `other`."""
        return str(self._view()["class"])

    @property
    def shape(self) -> Shape | None:
        """What it animates."""
        return self._shape("shape")

    @property
    def paragraph(self) -> int | None:
        """The index of the paragraph that it animates, if only one."""
        index: int | None = self._view()["paragraph"]
        return index

    @property
    def start(self) -> Start:
        """`on-click`, `with-previous` or `after-previous`."""
        start: Start = self._view()["start"]
        return start

    @start.setter
    def start(self, start: Start) -> None:
        self._edit({"set_start": start})

    @property
    def delay(self) -> float:
        """Seconds after its start."""
        return float(self._view()["delay"])

    @delay.setter
    def delay(self, seconds: float) -> None:
        self._edit({"set_delay": seconds})

    @property
    def duration(self) -> float:
        """Seconds for one pass; for an effect by word or letter, over one of them."""
        return float(self._view()["duration"])

    @duration.setter
    def duration(self, seconds: float) -> None:
        self._edit({"set_duration": seconds})

    @property
    def order(self) -> int:
        """Its place in its sequence, from 0."""
        return int(self._view()["order"])

    @order.setter
    def order(self, index: int) -> None:
        self._edit({"reorder": {"to": index}})

    @property
    def trigger(self) -> Shape | None:
        """The shape that must be clicked to play it. Video leaves triggers unfired."""
        return self._shape("trigger")

    @trigger.setter
    def trigger(self, shape: Shape | None) -> None:
        from ._shape import Shape

        self._edit({"set_trigger": None if shape is None else self._id_of("trigger", shape, Shape)})

    def set_options(self, **options: Setting) -> None:
        """Changes options that `Shape.animate` takes, such as `by="word"`, and keeps the rest."""
        self._edit({"set_options": options})

    @property
    def physics(self) -> dict[str, Any] | None:
        """The settings of a physics effect, by the names that `set_physics` takes."""
        settings = self._view()["physics"]
        return None if settings is None else flattened(settings)

    def set_physics(self, **settings: object) -> None:
        """Changes settings of a physics effect, such as `bounce=0.8` or `velocity=(300, -600)`."""
        with self._session:
            old = self._view()["physics"]
            self._edit({"set_physics": changed(old, settings) if old else {}})

    def _instrument(self) -> tuple[str, dict[str, Any]]:
        if (instrument := self._view()["instrument"]) is None:
            raise EditError("effect: it is not a throw, a bounce or pose keys")
        ((kind, settings),) = instrument.items()
        return kind, settings

    @property
    def instrument(self) -> dict[str, Any] | None:
        """The settings of a throw, a bounce or pose keys, by the names that `set_instrument` takes."""
        return None if self._view()["instrument"] is None else self._instrument()[1]

    def set_instrument(self, **settings: object) -> None:
        """Changes settings such as `to=(700, 200)` or `physical=0.5`. The motion is solved again."""
        with self._session:
            kind, old = self._instrument()
            self._edit({"instrument": {"set": {kind: old | settings}}})

    @property
    def keys(self) -> list[Key]:
        """Its pose keys, in order of time."""
        return [Key(**key) for key in (self.instrument or {}).get("keys", [])]

    def set_key(self, key: Key) -> None:
        """Adds a key, in place of any at its time."""
        self._edit({"instrument": {"set_key": pose(key)}})

    def remove_key(self, index: int) -> None:
        """The motion passes from the key before it to the one after."""
        self._edit({"instrument": {"remove_key": {"key": index}}})

    def tween(
        self, index: int, toward: Literal["previous", "next", "average", "inertial", "interpolated"], amount: float
    ) -> None:
        """Pulls a key's pose toward another: 0 is no change, and 1 is all the way."""
        self._edit({"instrument": {"tween": {"key": index, "toward": toward, "amount": amount}}})

    def retime(self, first: int, last: int, duration: float) -> None:
        """The span between two keys takes `duration`, and its path keeps its shape."""
        self._edit({"instrument": {"retime": {"first": first, "last": last, "duration": duration}}})

    def remove(self) -> None:
        """Takes it off the slide."""
        self._edit("remove")

    def __repr__(self) -> str:
        try:
            return f"<Effect {self.name} {self.start}>"
        except StaleError:
            return "<Effect, deleted>"
