"""Writes NOTICES-LIBRARIES.txt: every library that the program or the Python module links, with its licence texts."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Fonts and vendored C code keep theirs in folders of their own.
LICENCE_FILE = re.compile(r"licen[cs]e|^(copying|copyright|notice|ofl|ufl|hack-regular\.txt)", re.IGNORECASE)
NOT_LINKED = {"tests", "examples", "benches"}


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def licence_texts(folder: Path) -> list[str]:
    files = (path for path in sorted(folder.rglob("*")) if LICENCE_FILE.search(path.name) and path.is_file())
    kept = (path for path in files if path.suffix != ".rs" and NOT_LINKED.isdisjoint(path.relative_to(folder).parts))
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in kept]


def main() -> None:
    tree = cargo("tree", "--package=kinedeck-python", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    lines, holders, texts = [], defaultdict(list), {}
    for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        name, version = package["name"], package["version"]
        if package["source"] and (name, f"v{version}") in linked:
            authors = "".join(f"; {author}" for author in package["authors"])
            lines.append(f"{name} {version}: {package['license']}; https://crates.io/crates/{name}/{version}{authors}")
            for text in licence_texts(Path(package["manifest_path"]).parent):
                words = tuple(text.split())
                texts.setdefault(words, text)
                holders[words].append(name)
    rule = "=" * 80
    sections = [f"{rule}\n{', '.join(sorted(set(holders[words])))}\n{rule}\n\n{text}" for words, text in texts.items()]
    parts = ["The libraries in kinedeck, and then the licence texts that they come with.", "\n".join(lines), *sections]
    (ROOT / "NOTICES-LIBRARIES.txt").write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
