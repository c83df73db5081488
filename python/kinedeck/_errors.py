class KinedeckError(Exception):
    """The base of every error that kinedeck raises of its own."""


class BadDeckError(KinedeckError, ValueError):
    """The file is not a deck that can be opened, or is past a limit."""


class EditError(KinedeckError, ValueError):
    """An edit was refused. The message starts with the field at fault, and the deck is unchanged."""


class UnknownNameError(EditError, KeyError):
    """No shape, layout, effect or transition has this name, or several do. The message has the nearest names."""

    # KeyError would put the message in quotes.
    __str__ = Exception.__str__


class StaleError(EditError, LookupError):
    """The slide, shape or effect has been deleted, or the step that added it was undone."""


class RenderError(KinedeckError):
    """Rendering or saving failed, and left no file."""


class BusyError(KinedeckError, TimeoutError):
    """Another thread has kept a transaction open for too long."""


class DeckWarning(UserWarning):
    """Part of a slide was left out or simplified."""


class ListenerWarning(UserWarning):
    """A listener raised, or its edit was refused. The change that it heard of stands."""
