import io
import multiprocessing
import pickle
import sys
from collections.abc import Sequence
from pathlib import Path

import kinedeck
import numpy
import pytest


def test_numpy_values_will_do_for_numbers_and_points(deck, ball):
    fade = ball.animate("fade-in", duration=numpy.float32(0.5), delay=numpy.int64(2))
    throw = ball.throw(to=numpy.array([300, 200]))
    assert (fade.duration, fade.delay, tuple(throw.instrument["to"])) == (0.5, 2, (300, 200))
    assert deck.add_slide(numpy.int64(1)).layout == deck.layouts[1]
    ball.slide.add_joint("rope", ball, at=numpy.array([100, 400]), other_at=numpy.array([100, 0]))
    ball.slide.graph.write(ball, "angle", numpy.float32(30))
    assert ball.rotation == 30


def test_a_file_object_is_saved_in_the_format_of_its_name(deck, tmp_path):
    with (tmp_path / "talk.odp").open("wb") as file:
        deck.save(file)
    assert kinedeck.open(tmp_path / "talk.odp").format == "odp"
    picture = io.BytesIO()
    deck.frame(1, width=16).save(picture)
    assert picture.getvalue().startswith(b"\x89PNG")


def test_collections_are_sequences(deck, ball):
    slide, other = ball.slide, ball.duplicate("other")
    rod, time = slide.links.rod(ball, (0, 0)), slide.graph.time(1)
    assert all(isinstance(each, Sequence) for each in (deck.slides, slide.shapes, slide.links, slide.graph))
    assert (slide.links[-1], slide.graph[:], slide.shapes.index(other)) == (rod, [time], 1)
    del slide.shapes["other"]
    assert list(slide.shapes) == [ball]


def test_slides_and_frames_pickle(deck, ball):
    deck.add_slide(title="Second")
    image = ball.slide.frame(width=64)
    copy, first, second, same = pickle.loads(pickle.dumps([deck, *deck.slides, image]))
    assert (list(copy.slides), second.title) == ([first, second], "Second")
    assert same.tobytes() == image.tobytes() == first.frame(width=64).tobytes()


def retitled(deck):
    for slide in deck.slides[1:]:
        slide.title = "Forked"
    return deck


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not fork")
def test_a_forked_process_reads_and_saves(deck):
    deck.add_slide(title="Title")
    deck.frame(1, width=16)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(retitled, [deck]).get(timeout=60).slides[1].title == "Forked"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not fork")
def test_a_process_forked_while_slides_are_read_ahead_can_read_them(deck):
    for number in range(100):
        deck.add_slide(title=str(number))
    reopened = kinedeck.open(deck.to_bytes())
    slides = list(reopened.slides)
    child = multiprocessing.get_context("fork").Process(target=lambda: [slide.title for slide in slides], daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_shader_is_saved_with_the_old_transition_as_its_fallback(deck):
    deck.slides[0].transition = "push"
    deck.slides[0].set_shader(Path(__file__).parents[2] / "examples/shaders/ink.wgsl", duration=2)
    slide = kinedeck.open(deck.to_bytes()).slides[0]
    assert "ink" in slide.transition and slide.transition_duration == 2
    with pytest.warns(kinedeck.DeckWarning, match="shader"):
        fallback = slide.frame(progress=0.5, width=64)
    deck.slides[0].transition = "push"
    assert fallback.tobytes() == deck.frame(1, progress=0.5, width=64).tobytes()
