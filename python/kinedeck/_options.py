"""The command line's options, as keywords. `kinedeck COMMAND --help` describes each."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from ._output import StrPath


class OpenOptions(TypedDict, total=False):
    limit: Mapping[str, int]
    linked_files: StrPath
    font_dir: StrPath | Iterable[StrPath]


class InfoOptions(TypedDict, total=False):
    hold: float
    click_pause: float
    ignore_timings: bool
    threads: int
    timeout: float
    strict: bool


class TraceOptions(InfoOptions, total=False):
    fps: float


class PictureOptions(InfoOptions, total=False):
    width: int
    height: int
    transition: StrPath
    transition_time: float
    allow_shaders: bool
    gpu: Literal["auto", "on", "off"]


class FrameOptions(PictureOptions, total=False):
    time: float
    progress: float
    colliders: bool


class RenderOptions(PictureOptions, total=False):
    slides: object
    """`"1-3,7"`, a number from 1, a slide, a range, or a list of numbers or slides."""
    each_click: bool
    fps: float
    quality: int
    encoder: Literal["auto", "built-in", "ffmpeg"]
    timings: StrPath
    narration: StrPath
    speak: bool
    voice: StrPath
    speak_with: str
    subtitles: StrPath | Iterable[StrPath]
    chapters: Literal["sections", "titles"]
    no_media: bool
