"""What slides, shapes and effects have in common: they hold only ids, and read the deck each time."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

from ._errors import EditError

if TYPE_CHECKING:
    from ._session import Session

Item = TypeVar("Item")


class Handle:
    """Two handles to the same thing are equal. Slots make a misspelt property an error."""

    __slots__ = ("_ids", "_session")

    def __init__(self, session: Session, *ids: Any) -> None:
        self._session = session
        self._ids = ids

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Handle) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __copy__(self) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        raise TypeError(f"a {type(self).__name__} cannot leave its deck; pickle the deck or a slide, and find it again")

    def _key(self) -> tuple[object, ...]:
        return (self._session, *self._ids)

    def _id_of(self, field: str, other: object, kind: type[Handle]) -> int:
        """The id of a slide of this deck, or of a shape of this slide."""
        if not isinstance(other, kind):
            raise TypeError(f"{field}: expected a {kind.__name__}, not {type(other).__name__}")
        *around, own = other._ids
        if other._session is not self._session or tuple(around) != self._ids[: len(around)]:
            raise EditError(f"{field}: it belongs to another {'slide' if around else 'deck'}")
        return int(own)


class LiveSequence(Sequence[Item]):
    """Always shows the deck as it is now."""

    __slots__ = ()

    @abstractmethod
    def _at(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        count = len(self)
        try:
            chosen = range(count)[index]
        except IndexError:
            raise IndexError(f"{index} is past the end; there are {count}, counted from 0") from None
        except TypeError:
            raise TypeError(f"expected an index or a slice, not {type(index).__name__}") from None
        return [self._at(each) for each in chosen] if isinstance(chosen, range) else self._at(chosen)

    def __repr__(self) -> str:
        return repr(list(self))
