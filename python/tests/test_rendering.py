import inspect
import json
import signal
import subprocess
import sys
import typing

import kinedeck
import numpy
import pytest
from kinedeck import _native, _options


def test_a_frame_goes_to_numpy_and_pillow(deck, ball):
    ball.animate("fade-in", start="with-previous", duration=1)
    image = deck.frame(1, width=960)
    assert numpy.asarray(image).shape == (540, 960, 3)
    assert tuple(image.to_numpy()[420, 100]) == image.to_pillow().getpixel((100, 420)) == (255, 0, 0)
    assert 110 < ball.slide.frame(width=960, time=0.5).to_numpy()[420, 100, 1] < 145
    assert ball.slide._repr_png_().startswith(b"\x89PNG")


def test_numpy_and_pillow_are_not_needed():
    script = (
        "import sys, kinedeck; kinedeck.Deck().frame(1, width=16).png(); assert not {'numpy', 'PIL'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_trace_and_info(deck, ball):
    ball.animate("fade-in", start="with-previous", duration=1)
    half = next(sample for sample in deck.trace(1, fps=10) if sample.t == 0.5)
    assert half == (0.5, "ball", pytest.approx(100 / 960, abs=1e-4), pytest.approx(420 / 540, abs=1e-4), 0, 0.5)
    assert deck.info(hold=3)["slides"][0]["effects"] == 1


def test_render_matches_the_command(deck, ball, tmp_path):
    ball.animate("fly-in")
    deck.save(tmp_path / "deck.pptx")
    reports = []
    files = deck.render(tmp_path / "ours.mp4", width=320, hold=1, progress=lambda *counts: reports.append(counts))
    command = [sys.executable, "-m", "kinedeck", "render", "deck.pptx", "-o", "theirs.mp4", "--width=320", "--hold=1"]
    subprocess.run(command, check=True, cwd=tmp_path)
    assert files[0].read_bytes() == (tmp_path / "theirs.mp4").read_bytes()
    assert reports[-1][0] == reports[-1][1] > 0
    assert "data:video/mp4;base64," in ball.slide.preview(width=160)._repr_html_()


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_ctrl_c_stops_a_render_and_leaves_no_file(deck, ball, tmp_path):
    ball.animate("spin", start="with-previous", repeat="forever")
    old = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    try:
        with pytest.raises(KeyboardInterrupt):
            deck.render(tmp_path / "long.mp4", hold=10_000)
    finally:
        signal.signal(signal.SIGALRM, old)
    assert list(tmp_path.iterdir()) == []


def test_warnings_go_through_warnings(deck):
    deck.slides[0].add_text("\U0010fffd")
    with pytest.warns(kinedeck.DeckWarning, match="slide 1") as caught:
        deck.frame(1, width=64)
    assert caught[0].filename == __file__
    with pytest.raises(kinedeck.RenderError):
        deck.frame(1, width=64, strict=True)


def frames(path):
    probe = ["ffprobe", "-v", "error", "-show_entries", "frame=pts_time", "-of", "json", path]
    result = subprocess.run(probe, capture_output=True, check=True, text=True)
    assert result.stderr == ""
    return [frame["pts_time"] for frame in json.loads(result.stdout)["frames"]]


def test_joined_parts_are_timed_as_one_render(deck, tmp_path):
    for number in range(3):
        deck.add_slide(title=f"Slide {number}").transition = "push"
    options = {"width": 320, "hold": 0.77}
    whole = deck.render(tmp_path / "whole.mp4", **options)[0]
    parts = [deck.render(tmp_path / f"{first}.mp4", slides=range(first, first + 2), **options)[0] for first in (1, 3)]
    assert frames(kinedeck.join(parts, tmp_path / "joined.mp4")) == frames(whole)


@pytest.mark.parametrize("command", ["render", "frame", "trace", "info"])
def test_the_typed_options_are_those_of_the_command_line(command):
    typed = typing.get_type_hints(getattr(_options, f"{command.title()}Options"))
    by_other_means = {"output", "slide", "quiet", "json", *typing.get_type_hints(_options.OpenOptions)}
    assert set(typed) == set(_native.option_names(command)) - by_other_means


def test_everything_public_has_a_docstring():
    things = [getattr(kinedeck, name) for name in kinedeck.__all__ if name != "__version__"]
    for thing in [thing for thing in things if inspect.isclass(thing)]:
        things += [
            each for name, each in vars(thing).items() if name[0] != "_" and isinstance(each, property | type(frames))
        ]
    assert [thing for thing in things if not inspect.getdoc(thing)] == []
