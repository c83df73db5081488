"""Times kinedeck beside python-pptx, and rendering from Python beside the command: `benchmark.py DECK.pptx PROGRAM`."""

import io
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import kinedeck
import pptx

SLIDES = 500
BODY = "The first point\nThe second point\nThe third point"


def build_ours() -> None:
    deck = kinedeck.Deck()
    for number in range(SLIDES):
        slide = deck.add_slide("Title and Content", title=f"Slide {number}", body=BODY)
        slide.add_shape("ellipse", x=600, y=400, width=80, height=80)
    deck.save(io.BytesIO())


def build_theirs() -> None:
    deck = pptx.Presentation()
    for number in range(SLIDES):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = f"Slide {number}"
        slide.placeholders[1].text = BODY
        slide.shapes.add_shape(pptx.enum.shapes.MSO_SHAPE.OVAL, *map(pptx.util.Pt, (600, 400, 80, 80)))
    deck.save(io.BytesIO())


def retitle_ours(path: str) -> None:
    deck = kinedeck.open(path)
    for number, slide in enumerate(deck.slides):
        if slide.title is not None:
            slide.title = f"Title {number}"
    deck.save(io.BytesIO())


def retitle_theirs(path: str) -> None:
    deck = pptx.Presentation(path)
    for number, slide in enumerate(deck.slides):
        if slide.shapes.title is not None:
            slide.shapes.title.text = f"Title {number}"
    deck.save(io.BytesIO())


def race(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    """The best of five runs each, taken in turn."""
    best = [float("inf")] * 2
    for _ in range(5):
        for side, work in enumerate((ours, theirs)):
            start = time.perf_counter()
            work()
            best[side] = min(best[side], time.perf_counter() - start)
    print(f"{name}: {best[0] * 1000:.0f} ms against {best[1] * 1000:.0f} ms, {best[1] / best[0]:.2f}x")


def main(path: str, program: str) -> None:
    warnings.simplefilter("ignore", kinedeck.DeckWarning)
    race(f"build {SLIDES} slides, against python-pptx", build_ours, build_theirs)
    race("change every title and save, against python-pptx", lambda: retitle_ours(path), lambda: retitle_theirs(path))
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder, "video.mp4")
        race(
            "render 20 slides, against the command",
            lambda: kinedeck.open(path).render(video, slides="1-20", progress=False),
            lambda: subprocess.run(
                [program, "render", path, "-o", video, "--slides=1-20"], check=True, capture_output=True
            ),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
