import io

import kinedeck
import pytest
from PIL import Image


@pytest.fixture
def deck():
    return kinedeck.Deck()


@pytest.fixture
def ball(deck):
    return deck.slides[0].add_shape("ellipse", x=80, y=400, width=40, height=40, name="ball", fill="#ff0000")


@pytest.fixture
def png():
    def make(color, size=(40, 20)):
        file = io.BytesIO()
        Image.new("RGB", size, color).save(file, "PNG")
        return file.getvalue()

    return make
