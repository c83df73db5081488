import math

import kinedeck
import pytest
from kinedeck import Key


def center_at(shape, time):
    sample = next(each for each in shape.slide.trace(fps=10) if each.shape == shape.name and each.t == time)
    return pytest.approx((sample.x * 960, sample.y * 540), abs=0.1)


def test_a_throw_follows_its_parabola_and_is_solved_again(ball):
    throw = ball.throw((700, 420), duration=1, start="with-previous")
    # Halfway, an arc of one second lies g / 8 above its chord.
    assert center_at(ball, 0.5) == (400, 420 - 2000 / 8)
    throw.set_instrument(to=(500, 420))
    ball.x = 280
    assert (center_at(ball, 0.5), center_at(ball, 1.0)) == ((400, 170), (500, 420))


def test_keys_and_bounces_end_where_they_were_told_to(ball):
    keys = ball.add_keys(
        [Key(2, center=(500, 100)), Key(1, center=(300, 100), interval="linear")], start="with-previous"
    )
    keys.set_key(Key(0.5, opacity=0.5))
    keys.retime(1, 2, duration=2)
    assert [key.time for key in keys.keys] == [0.5, 1, 3] and center_at(ball, 2.0) == (400, 100)
    keys.remove()
    ball.bounce(200, duration=1, start="with-previous")
    assert (center_at(ball, 0.0), center_at(ball, 1.0)) == ((100, 220), (100, 420))


def test_links_and_nodes_react_within_the_edit(deck, ball):
    slide = ball.slide
    weight, label, gauge = (slide.add_shape("square", x=x, y=400, width=40, height=40) for x in (180, 300, 400))
    rod = slide.links.rod(ball, weight)
    slide.graph.follow(label, ball)
    slide.graph.write(gauge, "angle", slide.graph.formula("y / 10", y=slide.graph.read(ball, "y")))
    ball.y = 100
    assert math.dist(ball.center, weight.center) == pytest.approx(100, abs=0.01)
    assert (label.y, gauge.rotation, rod.kind) == (100, pytest.approx(12), "rod")
    assert deck.undo() and (weight.y, label.y) == (400, 400)
    with pytest.raises(kinedeck.EditError):
        slide.graph.write(gauge, "angle", 5)
    assert len(slide.graph) == 4
