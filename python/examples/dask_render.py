"""Renders on a Dask cluster: `dask_render.py DECK_OR_FOLDER OUTPUT [SCHEDULER]`.

Decks and videos travel through Dask, so the workers need no shared disk.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import kinedeck
from distributed import Client, as_completed


def render(deck: kinedeck.Deck, **options: Any) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        return deck.render(Path(folder, "video.mp4"), progress=False, **options)[0].read_bytes()


def render_long_deck(
    client: Client, deck: kinedeck.Deck, output: Path, slides_per_part: int = 20, **options: Any
) -> Path:
    """Each part starts with the transition into its first slide, so the parts join up exactly."""
    shown = [slide.number for slide in deck.slides if not slide.hidden]
    groups = [shown[start : start + slides_per_part] for start in range(0, len(shown), slides_per_part)]
    shared = client.scatter(deck, broadcast=True, hash=False)
    parts = [client.submit(render, shared, slides=range(group[0], group[-1] + 1), **options) for group in groups]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}.mp4") for index in range(len(parts))]
        for path, part in zip(paths, parts, strict=True):
            path.write_bytes(part.result())
        return kinedeck.join(paths, output)


def render_folder(client: Client, folder: Path, output: Path, **options: Any) -> list[Path]:
    """One task for each deck."""
    output.mkdir(parents=True, exist_ok=True)
    decks = sorted(path for path in folder.iterdir() if path.suffix.lower() in (".pptx", ".odp", ".fodp"))
    videos = {
        client.submit(render, kinedeck.open(deck), pure=False, **options): output / f"{deck.name}.mp4" for deck in decks
    }
    for task in as_completed(videos):
        videos[task].write_bytes(task.result())
    return list(videos.values())


if __name__ == "__main__":
    source, target, *scheduler = sys.argv[1:]
    with Client(*scheduler) as connection:
        if Path(source).is_dir():
            render_folder(connection, Path(source), Path(target))
        else:
            render_long_deck(connection, kinedeck.open(source), Path(target))
