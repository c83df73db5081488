import copy
import io
import pickle

import kinedeck
import pptx
import pytest


def test_slides_and_shapes_are_sequences(deck, ball):
    second, third = deck.add_slide(title="Two"), deck.add_slide(title="Three")
    assert deck.slides[-1] == third and deck.slides[1:] == [second, third] and second in deck.slides
    assert [slide.title for slide in reversed(deck.slides)] == ["Three", "Two", None]
    third.index = 0
    del deck.slides[-1]
    assert [slide.number for slide in deck.slides] == [1, 2] and deck.slides.index(third) == 0
    shapes = ball.slide.shapes
    assert (len(shapes), shapes[0], shapes["ball"], "ball" in shapes, shapes.get("bat")) == (1, ball, ball, True, None)
    with pytest.raises(IndexError):
        shapes[1]


def test_properties_read_back(deck, ball):
    values = {"x": 1.25, "y": 2, "width": 30.1, "rotation": 45, "name": "<b>", "fill": "accent2", "text": "a\nb\vc"}
    values |= {"line_color": "#00ff0080", "line_width": 3, "link": "https://example.com/", "description": "A ball"}
    for name, value in values.items():
        setattr(ball, name, value)
    assert {name: getattr(ball, name) for name in values} == values
    slide = deck.slides[0]
    slide.transition, slide.transition_duration, slide.advance, slide.notes = "cube-outside", 2, 4, "Say hello"
    assert (slide.transition_duration, slide.advance, slide.notes) == (2, 4, "Say hello")
    assert slide.transition.startswith("cube-outside")


def test_text_is_formatted_by_paragraph_and_by_match(deck):
    body = deck.add_slide(body="Sales rose").placeholder("content")
    body.add_paragraph("in the north", level=1, italic=True)
    body.format("rose", bold=True, color="tomato")
    first, second = body.paragraphs
    assert [(run.text, run.bold) for run in first.runs] == [("Sales ", False), ("rose", True)]
    assert (first.runs[1].color, second.level, second.runs[0].italic) == ("#ff6347", 1, True)
    body.format("rose\n", align="right")
    assert (first.align, second.align) == ("right", "left")


def test_a_template_is_copied_and_filled(deck, png):
    slide = deck.add_slide(title="For {{name}}", body="{{name}} owes {{sum}}")
    slide.add_table([["Who"], ["{{name}}"]], name="table")
    slide.add_picture(png("red"), name="logo", x=0, y=0, width=100).animate("fade-in")
    filled = deck.copy()
    assert filled.replace_text({"{{name}}": "{{sum}} & co", "{{sum}}": 12}) == 4
    logo = filled.slides[1].shapes["logo"]
    logo.replace(io.BytesIO(png("blue", (10, 10))))
    assert (filled.slides[1].body, filled.slides[1].shapes["table"][1, 0].text) == (
        "{{sum}} & co owes 12",
        "{{sum}} & co",
    )
    assert (logo.data, logo.height, len(logo.effects)) == (png("blue", (10, 10)), 50, 1)
    assert slide.title == "For {{name}}" and slide.shapes["logo"].data == png("red")


def test_effects_are_added_retimed_and_removed(deck, ball):
    slide = deck.slides[0]
    text = slide.add_text("one\n\ntwo", size=24)
    text.animate("fly-in", by="paragraph")
    fall = ball.animate("fall", start="after-previous")
    assert [effect.paragraph for effect in slide.effects] == [0, 2, None]
    fall.set_physics(bounce=0.9)
    fall.order, fall.delay = 0, 0.5
    assert (slide.effects[0], fall.delay, fall.physics["bounce"], fall.shape) == (fall, 0.5, 0.9, ball)
    text.delete()
    assert slide.effects == [fall]


def test_groups_connectors_and_joints(deck, ball):
    slide = deck.slides[0]
    box = slide.add_shape("rectangle", x=300, y=400, width=40, height=40)
    arrow = slide.add_connector(ball, box)
    box.x = 500
    assert (arrow.x, arrow.width) == (120, 380)
    slide.add_joint("rope", ball, other_at=(100, 0))
    group = slide.group([ball, box], name="pair")
    group.y = 0
    assert (ball.y, slide.shapes["ball"], group.ungroup()) == (0, ball, [ball, box])


@pytest.mark.parametrize("format", ["pptx", "odp", "fodp"])
def test_paths_bytes_and_files_open_and_save(deck, ball, tmp_path, format):
    ball.text = 'a < b & "c"'
    ball.animate("fade-in")
    path, file = tmp_path / f"100% -deck.{format}", io.BytesIO()
    deck.save(path)
    deck.save(file, format)
    for source in [path, str(path), file.getvalue(), bytearray(deck.to_bytes(format)), io.BytesIO(file.getvalue())]:
        reopened = kinedeck.open(source)
        shape = reopened.slides[0].shapes["ball"]
        assert (reopened.format, shape.text, round(shape.x), len(shape.effects)) == (format, ball.text, 80, 1)


def test_python_pptx_reads_what_we_save(deck, png, tmp_path):
    slide = deck.add_slide(title="Hello")
    slide.notes = "Smile"
    slide.add_picture(png("red"))
    slide.add_table([[1, 2]])
    deck.save(tmp_path / "deck.pptx")
    theirs = pptx.Presentation(tmp_path / "deck.pptx").slides[1]
    *_, picture, table = theirs.shapes
    assert (theirs.shapes.title.text, theirs.notes_slide.notes_text_frame.text) == ("Hello", "Smile")
    assert (picture.image.blob, table.table.cell(0, 1).text) == (png("red"), "2")


def test_decks_pickle_and_copy(deck, ball):
    for twin in [pickle.loads(pickle.dumps(deck)), copy.copy(deck), copy.deepcopy(deck)]:
        twin.slides[0].shapes["ball"].x += 1
        assert (twin.slides[0].shapes["ball"].x, ball.x) == (81, 80)


def test_shapes_are_pasted_onto_another_slide_with_their_effects(deck, ball):
    ball.animate("fade-in", duration=2).set_options(repeat=2)
    other = deck.add_slide()
    (copy,) = other.paste([ball], shift=(10, 0))
    assert (copy.slide, copy.x, copy.effects[0].duration, deck.history[-1]) == (other, 90, 2, "Paste")
    assert deck.history[-3] == "Change an effect"


def test_a_connector_is_glued_to_a_side(ball):
    arrow = ball.slide.add_connector((0, 0), (10, 10))
    arrow.move_end("end", (ball, "top"))
    assert (arrow.width, arrow.height) == pytest.approx((100, 400))
