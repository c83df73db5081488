import kinedeck
import pytest
from kinedeck import EditError, UnknownNameError

MISTAKES = [
    ("ball.x = 'left'", TypeError, "^x: "),
    ("ball.text = 3", TypeError, "^text: "),
    ("ball.width = -1", EditError, "^width: "),
    ("ball.y = float('nan')", EditError, "^y: "),
    ("ball.order = -1", EditError, "^to: "),
    ("ball.hidden = 'no'", TypeError, "^hidden: .*True or False"),
    ("ball.fill = (255, 0, 0)", TypeError, "^fill: "),
    ("ball.throw(to=(1, 2, 3))", TypeError, "^to: "),
    ("ball.add_keys([1])", TypeError, "expected a Key"),
    ("loop = []; loop.append(loop); ball.animate('fade-in', duration=loop)", TypeError, "^duration: .*itself"),
    ("loop = {}; loop['in'] = loop; deck.add_slide(loop)", TypeError, "itself"),
    ("deck.transaction('\\ud800')", UnicodeError, "surrogate"),
    ("deck.frame('1')", TypeError, "^slide: "),
    ("deck.frame(kinedeck.Deck().slides[0])", EditError, "another deck"),
    ("deck.render('out.mp4', slides=kinedeck.Deck().slides)", EditError, "another deck"),
    ("deck.render('out.mp4', limit={'pixels': 5})", TypeError, "no option 'limit'"),
    ("slide.set_shader('fade')", ValueError, "must end in"),
    ("slide.links.rod(ball, 3)", TypeError, "^at: "),
    ("__import__('pickle').dumps(ball)", TypeError, "pickle the deck"),
    ("ball.fill = 'redd'", EditError, "not a colour"),
    ("ball.widht = 3", AttributeError, "widht"),
    ("ball.place(left=3)", TypeError, "left"),
    ("ball.animate('fade-ni')", UnknownNameError, "fade-in"),
    ("ball.animate('fade-in', duration=0)", EditError, "^duration: "),
    ("ball.animate('fade-in', start='later')", UnknownNameError, "after-previous"),
    ("ball.animate('fade-in', trigger=kinedeck.Deck().slides[0].add_text('x'))", EditError, "another"),
    ("ball.set_physics(bouncy=1)", UnknownNameError, "bounce"),
    ("slide.shapes['bal']", KeyError, '"ball"'),
    ("slide.transition = 'cube-outsid'", UnknownNameError, "cube-outside"),
    ("slide.add_shape('elipse')", UnknownNameError, "ellipse"),
    ("slide.add_shape('star', fill='redd')", EditError, "not a colour"),
    ("slide.add_picture(b'text')", EditError, "^picture: "),
    ("slide.title = 'x'", UnknownNameError, "has no title"),
    ("deck.add_slide('Title Onyl')", UnknownNameError, "Title Only"),
    ("deck.save('deck.doc')", ValueError, "must end in"),
    ("deck.render('out.mp4', fsp=3)", TypeError, "fps"),
    ("deck.render('out.mp4', fps=0)", ValueError, "fps"),
    ("deck.frame(2)", IndexError, "no slide 2"),
    ("kinedeck.open('absent.pptx')", FileNotFoundError, "absent.pptx"),
    ("kinedeck.open(b'')", kinedeck.BadDeckError, "empty"),
    ("kinedeck.open(3)", TypeError, "path"),
]


@pytest.mark.parametrize(("code", "error", "message"), MISTAKES)
def test_a_mistake_raises_clearly_and_changes_nothing(deck, ball, tmp_path, monkeypatch, code, error, message):
    monkeypatch.chdir(tmp_path)
    before = deck.to_bytes()
    with pytest.raises(error, match=message):
        exec(code, {"kinedeck": kinedeck, "deck": deck, "slide": ball.slide, "ball": ball})
    assert (deck.to_bytes(), deck.history, list(tmp_path.iterdir())) == (before, ["Add a shape"], [])


def test_an_ambiguous_name_raises(ball):
    ball.duplicate(name="ball")
    with pytest.raises(KeyError, match="2 shapes"):
        ball.slide.shapes["ball"]


def test_a_handle_to_something_deleted_raises_until_undo_brings_it_back(deck, ball):
    effect = ball.animate("spin")
    ball.delete()
    for use in [lambda: ball.x, lambda: ball.place(x=1), lambda: effect.duration, lambda: ball.animate("spin")]:
        with pytest.raises(kinedeck.StaleError):
            use()
    assert repr(ball) == "<Shape, deleted>" and deck.undo() and (ball.x, effect.name) == (80, "spin")
