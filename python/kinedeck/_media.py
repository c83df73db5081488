"""Pictures and video in memory."""

from __future__ import annotations

import base64
import importlib
import os
from typing import Any

from . import _native
from ._output import Target, write


class Image:
    """One frame. `numpy.asarray(image)` gives its RGB rows, and a notebook shows it."""

    def __init__(self, pixels: _native.Pixels) -> None:
        self._pixels = pixels

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self._pixels.size()

    def tobytes(self) -> bytes:
        """Red, green and blue for each pixel, row by row."""
        return bytes(self._pixels.rgb())

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._pixels.png()

    def save(self, target: Target) -> None:
        """Writes a PNG, to a path or a binary file."""
        if isinstance(target, str | os.PathLike):
            self._pixels.save(target)
        else:
            write(target, self.png())

    def to_numpy(self) -> Any:
        """A `numpy.ndarray` of height x width x 3 bytes. Needs NumPy."""
        return importlib.import_module("numpy").asarray(self)

    def to_pillow(self) -> Any:
        """A `PIL.Image.Image` in RGB. Needs Pillow."""
        return importlib.import_module("PIL.Image").frombytes("RGB", self.size, self._pixels.rgb())

    @property
    def __array_interface__(self) -> dict[str, object]:
        width, height = self.size
        return {"version": 3, "shape": (height, width, 3), "typestr": "|u1", "data": self._pixels.rgb()}

    def __reduce__(self) -> tuple[object, ...]:
        return _from_rgb, (*self.size, self.tobytes())

    def _repr_png_(self) -> bytes:
        return self.png()

    def __repr__(self) -> str:
        return "<Image {} x {}>".format(*self.size)


def _from_rgb(width: int, height: int, rgb: bytes) -> Image:
    return Image(_native.Pixels(width, height, rgb))


class Video:
    """An MP4 file in memory, which a notebook plays."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    def save(self, target: Target) -> None:
        """Writes the MP4, to a path or a binary file."""
        write(target, self.data)

    def _repr_html_(self) -> str:
        source = "data:video/mp4;base64," + base64.b64encode(self.data).decode()
        return f'<video src="{source}" style="max-width: 100%" controls autoplay muted loop></video>'

    def __repr__(self) -> str:
        return f"<Video of {len(self.data)} bytes>"
