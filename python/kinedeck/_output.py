"""Keyword arguments as the command line's options, and progress and warnings on their way back."""

from __future__ import annotations

import difflib
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import IO, TypeAlias

from ._errors import DeckWarning

StrPath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = StrPath | bytes | bytearray | memoryview | IO[bytes]
"""A file: its path, its bytes, or a file object open for reading bytes."""
Target: TypeAlias = StrPath | IO[bytes]
Progress: TypeAlias = Callable[[int, int], object] | bool | None
"""A function of the frames done and the total, or whether to show a bar. By default terminals and notebooks do."""


def read(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return file.read()
    data = source.read() if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"expected a path, bytes or a binary file, not {type(data).__name__}")
    return bytes(data)


def write(target: Target, data: bytes) -> None:
    if isinstance(target, str | os.PathLike):
        Path(target).write_bytes(data)
    elif isinstance(target, io.TextIOBase) or not hasattr(target, "write"):
        raise TypeError(f"expected a path or a binary file, not {type(target).__name__}")
    else:
        target.write(data)


def arguments(options: Mapping[str, object], typed: type) -> list[str]:
    """`typed` lists the options allowed. Each is one word, `--name=value`, so that no value is taken for an option."""
    words = []
    for name, value in options.items():
        if name not in typed.__annotations__:
            nearest = difflib.get_close_matches(name, typed.__annotations__, cutoff=0)
            raise TypeError(f"this call has no option {name!r}; the nearest: {', '.join(nearest)}")
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words.extend(f"{flag}={text}" for text in _values(name, value))
    return words


def _values(name: str, value: object) -> list[str]:
    if isinstance(value, os.PathLike):
        return [os.fsdecode(value)]
    if isinstance(value, Mapping):
        return [f"{key.replace('_', '-')}={each}" for key, each in value.items()]
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [str(value)]
    if name != "slides":
        return [text for each in value for text in _values(name, each)]
    # As on the command line, a range leaves hidden slides out and a list names them.
    if isinstance(value, range) and value.step == 1 and value:
        return [f"{value.start}-{value[-1]}"]
    return [",".join(map(str, value))]


def watcher(progress: Progress) -> Callable[[int, int], object] | None:
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not (isinstance(progress, bool) or callable(progress)):
        raise TypeError(f"progress: expected a function, True or False, not {type(progress).__name__}")
    return _bar if progress is True else progress or None


def _bar(done: int, total: int) -> None:
    filled = 40 * done // total
    line = f"{'█' * filled}{'░' * (40 - filled)} {100 * done // total:3}%"
    print(f"\r{line if done < total else ' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


def warn(*messages: str, category: type[Warning] = DeckWarning) -> None:
    """Blames the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(message, category, stacklevel=level)
