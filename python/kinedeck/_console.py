"""The child process behind the editor's console and Scripts menu.

It keeps a copy of the open deck in step by replaying the editor's journal, and answers each run with the commands
that the run made. Each side writes lines of JSON.
"""

from __future__ import annotations

import ast
import io
import json
import linecache
import os
import sys
import tokenize
import traceback
from typing import IO, Any

import kinedeck

from . import _native
from ._deck import _adopt
from ._session import Session
from ._shape import shape_of


class Printer(io.TextIOBase):
    """Sends what is printed down the same pipe as the answers, so that they stay in order."""

    def __init__(self, answers: IO[str]) -> None:
        self._answers = answers

    def write(self, text: str) -> int:
        answer(self._answers, "print", json.dumps(text))
        return len(text)


def answer(answers: IO[str], kind: str, value: str) -> None:
    """`value` is JSON already."""
    answers.write(f'{{"{kind}": {value}}}\n')
    answers.flush()


def execute(code: str, file: str, names: dict[str, Any]) -> None:
    """Prints the value of a last expression, as Python's own prompt does."""
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    statements = ast.parse(code, file).body
    shown = [statements.pop()] if statements and isinstance(statements[-1], ast.Expr) else []
    exec(compile(ast.Module(statements, []), file, "exec", dont_inherit=True), names)
    exec(compile(ast.Interactive(shown), file, "single", dont_inherit=True), names)


def run(request: dict[str, Any], deck: kinedeck.Deck, names: dict[str, Any]) -> None:
    session, slide, file = deck._session, request["slide"], request["file"]
    names.update(
        deck=deck,
        slide=None if slide is None else kinedeck.Slide(session, slide),
        selection=[shape_of(session, slide, shape) for shape in request["shapes"]],
    )
    if request["code"]:
        execute(request["code"], file, names)
    else:
        with tokenize.open(file) as script:
            exec(compile(script.read(), file, "exec", dont_inherit=True), {**names, "__file__": file})


def users_traceback(error: BaseException) -> str:
    """Without the frames of this package."""
    report = traceback.TracebackException.from_exception(error)
    own = (os.path.dirname(__file__), ast.__file__)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(own)]
    return "".join(report.format())


def main() -> None:
    # The user's code, and programs that it starts, must not touch the two pipes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = Printer(answers)
    answer(answers, "ready", json.dumps(kinedeck.__version__))

    opening = json.loads(requests.readline())
    native = _native.Editor(requests.read(opening["deck_bytes"]), opening["words"])
    deck, names = _adopt(Session(native)), {"__name__": "__main__", "kinedeck": kinedeck}
    for line in requests:
        request = json.loads(line)
        native.replay(json.dumps(request["journal"]), request["ids_given"])
        native.begin("")
        failure = None
        try:
            run(request, deck, names)
        except SystemExit as leaving:
            failure = f"The script exited with {leaving.code!r}.\n" if leaving.code else None
        except BaseException as error:
            failure = users_traceback(error)
        commands = native.take_commands()
        answer(answers, *(("failed", json.dumps(failure)) if failure else ("done", commands)))


if __name__ == "__main__":
    main()
