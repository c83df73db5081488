"""Slides that move: animate, edit and render ODP and PPTX decks, with no office suite.

Lengths are points from the slide's top left corner, angles are degrees clockwise, and times are seconds.
"""

from ._deck import Deck, Slides, effects, join, open, transitions
from ._effect import Effect, Key
from ._errors import (
    BadDeckError,
    BusyError,
    DeckWarning,
    EditError,
    KinedeckError,
    ListenerWarning,
    RenderError,
    StaleError,
    UnknownNameError,
)
from ._media import Image, Video
from ._native import __version__
from ._rig import Graph, Link, Links, Node
from ._session import Event, Transaction
from ._shape import Gradient, Group, Picture, Shape, Shapes
from ._slide import Sample, Slide
from ._table import Cell, Table
from ._text import Paragraph, Run

__all__ = [
    "BadDeckError",
    "BusyError",
    "Cell",
    "Deck",
    "DeckWarning",
    "EditError",
    "Effect",
    "Event",
    "Gradient",
    "Graph",
    "Group",
    "Image",
    "Key",
    "KinedeckError",
    "Link",
    "Links",
    "ListenerWarning",
    "Node",
    "Paragraph",
    "Picture",
    "RenderError",
    "Run",
    "Sample",
    "Shape",
    "Shapes",
    "Slide",
    "Slides",
    "StaleError",
    "Table",
    "Transaction",
    "UnknownNameError",
    "Video",
    "__version__",
    "effects",
    "join",
    "open",
    "transitions",
]
