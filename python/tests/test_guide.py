import re
import runpy
from pathlib import Path

import kinedeck
import pytest
from distributed import Client, LocalCluster
from test_rendering import frames

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"^```python\n(.*?)^```", page.read_text(), re.S | re.M), 1)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_each_example_in_the_docs_runs_and_writes_whole_files(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    talk = kinedeck.Deck()
    talk.slides[0].add_text("A talk", name="title")
    talk.save("talk.pptx")
    exec(code, {"__name__": "__main__"})
    for video in tmp_path.rglob("*.mp4"):
        assert frames(video)
    for saved in tmp_path.rglob("*.pptx"):
        assert kinedeck.open(saved).slides


def test_dask_renders_a_long_deck_and_a_folder(deck, tmp_path):
    example = runpy.run_path(str(ROOT / "python/examples/dask_render.py"))
    for number in range(4):
        slide = deck.add_slide(title=f"Slide {number}")
        slide.transition, slide.hidden = "wipe", number in (1, 2)
    folder = tmp_path / "decks"
    folder.mkdir()
    for name in ["one.pptx", "two.odp"]:
        deck.save(folder / name)
    whole = deck.render(tmp_path / "whole.mp4", width=160)[0]
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster,
        Client(cluster) as client,
    ):
        example["render_long_deck"](client, deck, tmp_path / "joined.mp4", slides_per_part=2, width=160)
        videos = example["render_folder"](client, folder, tmp_path / "videos", width=160)
    assert [frames(video) for video in [tmp_path / "joined.mp4", *videos]] == [frames(whole)] * 3
