"""The text of a shape or a table cell."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from ._errors import StaleError, UnknownNameError
from ._handle import Handle
from ._session import Transaction

if TYPE_CHECKING:
    from ._slide import Slide


class TextFormat(TypedDict, total=False):
    font: str
    size: float
    bold: bool
    italic: bool
    underline: bool
    strike: bool
    color: str
    letter_spacing: float
    link: str | Slide | None


class ParagraphFormat(TypedDict, total=False):
    align: Literal["left", "center", "right", "justify"]
    level: int
    bullet: str
    line_spacing: float
    space_before: float
    space_after: float


class Format(TextFormat, ParagraphFormat, total=False):
    """Whatever `format` is not given stays as it is."""


@dataclass(frozen=True)
class Run:
    """A stretch of text with one look, inherited formatting included."""

    text: str
    font: str | None
    size: float
    bold: bool
    italic: bool
    underline: bool
    color: str | None
    link: str | Slide | None


class Linked(Handle):
    __slots__ = ()

    def _link_to(self, target: str | Slide | None) -> dict[str, object]:
        from ._slide import Slide

        if target is None or isinstance(target, str):
            return {"url": target or ""}
        return {"slide": self._id_of("link", target, Slide)}

    def _link_from(self, link: dict[str, Any] | None) -> str | Slide | None:
        from ._slide import Slide

        return None if link is None else Slide(self._session, link["slide"]) if "slide" in link else link["url"]


class TextHolder(Linked):
    __slots__ = ()

    def _place(self) -> object:
        raise NotImplementedError

    def _edit_text(self, command: dict[str, object]) -> None:
        self._session.apply({"text": (self._ids[0], self._place(), command)})

    @property
    def text(self) -> str:
        r"""`\n` ends a paragraph and `\v` breaks a line. Setting it keeps formatting and paragraph effects."""
        return self._session.native.text(self._ids[0], self._place())

    @text.setter
    def text(self, text: str) -> None:
        self._edit_text({"set": text})

    @property
    def paragraphs(self) -> list[Paragraph]:
        """One for each line of `text`."""
        return [Paragraph(self, index) for index in range(len(self._paragraphs()))]

    def _paragraphs(self) -> list[dict[str, Any]]:
        return self._session.native.paragraphs(self._ids[0], self._place())

    def add_paragraph(self, text: str, **format: Unpack[Format]) -> Paragraph:
        """Adds a paragraph at the end, formatted like the last one except for `format`."""
        with Transaction(self._session, "Add a paragraph"):
            end = len(self.text)
            self._edit_text({"splice": {"range": {"start": end, "end": end}, "text": "\n" + text if end else text}})
            paragraph = self.paragraphs[-1]
            paragraph.format(**format)
        return paragraph

    def format(self, only: str | range | None = None, /, **format: Unpack[Format]) -> None:
        """Formats all of the text, or `only` each place where a string occurs, or a range of characters."""
        with Transaction(self._session, "Format text"):
            if only is None or isinstance(only, range):
                return self._format(only, format)
            if not isinstance(only, str):
                raise TypeError(f"only: expected a string or a range, not {type(only).__name__}")
            text, start = self.text, 0
            if not only or only not in text:
                raise UnknownNameError(f"only: the text does not hold {only!r}")
            while (start := text.find(only, start)) >= 0:
                self._format(range(start, start + len(only)), format)
                start += len(only)

    def _format(self, span: range | None, format: Format) -> None:
        of_runs: dict[str, object] = dict(format)
        of_paragraphs = {name: of_runs.pop(name) for name in ParagraphFormat.__annotations__ if name in of_runs}
        if "link" in format:
            of_runs["link"] = self._link_to(format["link"])
        characters = lines = None
        if span is not None:
            text = self.text
            characters = {"start": span.start, "end": span.stop}
            # A line's end belongs to the paragraph before it.
            first, last = span.start, max(span.start, span.stop - 1)
            lines = {"start": text.count("\n", 0, first), "end": text.count("\n", 0, last) + 1}
        if of_runs:
            self._edit_text({"format": {"range": characters, "format": of_runs}})
        if of_paragraphs:
            self._edit_text({"format_paragraphs": {"range": lines, "format": of_paragraphs}})

    def format_box(
        self,
        *,
        anchor: Literal["top", "middle", "bottom"] | None = None,
        wrap: bool | None = None,
        fit: Literal["none", "shrink", "grow"] | None = None,
        insets: tuple[float, float, float, float] | None = None,
    ) -> None:
        """How the text sits in its box. `insets` are left, top, right and bottom."""
        self._edit_text({"format_box": {"anchor": anchor, "wrap": wrap, "fit": fit, "insets": insets}})


class Paragraph:
    """The paragraph at an index of a shape's or a cell's text."""

    __slots__ = ("_holder", "index")

    def __init__(self, holder: TextHolder, index: int) -> None:
        self._holder = holder
        self.index = index

    def _view(self) -> dict[str, Any]:
        paragraphs = self._holder._paragraphs()
        if self.index >= len(paragraphs):
            raise StaleError("paragraph: the text no longer has that many")
        return paragraphs[self.index]

    def _span(self) -> range:
        start = sum(len(line) + 1 for line in self._holder.text.split("\n")[: self.index])
        return range(start, start + len(self.text))

    @property
    def text(self) -> str:
        """Setting it keeps the formatting of its first character."""
        return "".join(run["text"] for run in self._view()["runs"])

    @text.setter
    def text(self, text: str) -> None:
        span = self._span()
        self._holder._edit_text({"splice": {"range": {"start": span.start, "end": span.stop}, "text": text}})

    @property
    def runs(self) -> list[Run]:
        """Its text, split where the formatting changes."""
        return [Run(**run | {"link": self._holder._link_from(run["link"])}) for run in self._view()["runs"]]

    @property
    def level(self) -> int:
        """The outline level, from 0."""
        return int(self._view()["level"])

    @level.setter
    def level(self, level: int) -> None:
        self.format(level=level)

    @property
    def align(self) -> str:
        """`left`, `center`, `right` or `justify`. Change it with `format`."""
        return str(self._view()["align"])

    @property
    def bullet(self) -> str:
        """`none`, `number`, `picture` or the character. Change it with `format`."""
        return str(self._view()["bullet"])

    def format(self, **format: Unpack[Format]) -> None:
        """Formats this paragraph and its text."""
        self._holder.format(self._span(), **format)

    def __repr__(self) -> str:
        return f"<Paragraph {self.index}>"
