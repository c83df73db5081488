"""Measures `kinedeck play` beside Impress on a 1080p X server of its own, by watching the screen.

It needs Xvfb, openbox and xdotool, and LibreOffice unless --alone is given.
"""

import argparse
import contextlib
import ctypes
import mmap
import os
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

WIDTH, HEIGHT = 1920, 1080
# Seconds without a change that end a stretch of motion and that end a show, and that a program may take to start.
PAUSE, END, START = 0.8, 6.0, 60.0
# Impress's show sometimes halts as it opens, and is then started again.
ATTEMPTS = 3
KEYS = {"Left": 0xFF51, "Right": 0xFF53, "F5": 0xFFC2}
# A new profile would otherwise put a dialog over the show.
IMPRESS_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="FirstRun"><value>false</value></prop></item>
</oor:items>"""

Rows = list[bytes]
Process = subprocess.Popen[bytes]


class HaltedError(Exception):
    pass


@contextlib.contextmanager
def running(*command: str | Path, stdout: int = subprocess.DEVNULL) -> Iterator[Process]:
    process = subprocess.Popen(command, start_new_session=True, stdout=stdout, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True, check=False).stdout.strip()


def cpu_seconds(process: Process) -> float:
    """Of all processes in its group."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            fields = path.read_text().rsplit(")", 1)[1].split()
            ticks += int(fields[11]) + int(fields[12]) if int(fields[2]) == process.pid else 0
    return ticks / os.sysconf("SC_CLK_TCK")


class Screen:
    """Reads the server's pixels from its own memory, and presses keys with no program to start."""

    def __init__(self, pixels: mmap.mmap) -> None:
        self.pixels = pixels
        self.x11, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(None))

    def rows(self, step: int) -> Rows:
        starts = (len(self.pixels) - 4 * WIDTH * (HEIGHT - y) for y in range(step // 2, HEIGHT, step))
        return [self.pixels[start : start + 4 * WIDTH] for start in starts]

    def press(self, key: str) -> None:
        code = self.x11.XKeysymToKeycode(self.display, ctypes.c_ulong(KEYS[key])) & 0xFF
        for is_down in (1, 0):
            self.xtest.XTestFakeKeyEvent(self.display, code, is_down, ctypes.c_ulong(0))
        self.x11.XFlush(self.display)

    def wait(self, holds: Callable[[Rows], bool], longest: float) -> bool:
        end = time.monotonic() + longest
        while not holds(self.rows(12)):
            if time.monotonic() > end:
                return False
            time.sleep(0.001)
        return True

    def settle(self, longest: float) -> float:
        """Waits for the picture to rest, and returns when it last changed."""
        start = changed = time.monotonic()
        while changed - start < longest and self.wait(self.rows(12).__ne__, 0.25):
            changed = time.monotonic()
        return changed


@contextlib.contextmanager
def open_screen(folder: Path) -> Iterator[Screen]:
    options = f"-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir".split()
    with running("Xvfb", *options, folder, stdout=subprocess.PIPE) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
        os.environ.pop("WAYLAND_DISPLAY", None)
        with running("openbox"), (folder / "Xvfb_screen0").open("rb") as file:
            time.sleep(1)
            yield Screen(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))


@dataclass
class Player:
    name: str
    command: list[str]
    opens_editor: bool = False

    @contextlib.contextmanager
    def show(self, screen: Screen, deck: Path) -> Iterator[tuple[Process, float]]:
        """Yields once the show is on the screen, with the time from which its start counts."""
        screen.wait(lambda rows: not any(any(row[::4]) for row in rows[::10]), 5)
        # Impress leaves a lock beside the deck.
        with tempfile.TemporaryDirectory() as folder:
            copy, empty, start = shutil.copy(deck, folder), screen.rows(12), time.monotonic()
            with running(*self.command, copy) as process:
                if not screen.wait(empty.__ne__, START):
                    raise HaltedError("it showed nothing")
                if self.opens_editor:
                    start += start_from_editor(screen)
                yield process, start


def wait_for_window(title: str) -> str:
    end = time.monotonic() + START
    while not (windows := xdotool("search", "--onlyvisible", "--name", title).split()):
        if time.monotonic() > end:
            raise HaltedError(f"no window was named {title!r}")
        time.sleep(0.02)
    return windows[-1]


def start_from_editor(screen: Screen) -> float:
    """Returns the seconds that it only waited. The editor is put away, or it may cover the show and halt it."""
    editor = wait_for_window(" - LibreOffice Impress")
    start = time.monotonic()
    time.sleep(1)
    screen.settle(5)
    waited, title_bar = time.monotonic() - start, screen.rows(12)[0]
    screen.press("F5")
    show = wait_for_window("^Presenting")
    xdotool("windowminimize", "--sync", editor, "windowactivate", "--sync", show)
    if not screen.wait(lambda rows: rows[0] != title_bar, END):
        raise HaltedError("its show stayed empty")
    return waited


def rates(screen: Screen, player: Player, deck: Path) -> list[float]:
    """Distinct frames a second in each stretch of motion of a deck that plays by itself.

    Each row is counted apart and the busiest is taken, so a frame that is seen half drawn counts once.
    """
    stretches: list[tuple[float, float, list[int]]] = []
    with player.show(screen, deck):
        last, changed = screen.rows(40), time.monotonic()
        while time.monotonic() - changed < END:
            time.sleep(0.004)
            seen, now = screen.rows(40), time.monotonic()
            if seen != last:
                start, _, counts = (
                    stretches.pop() if stretches and now - changed < PAUSE else (now, now, [0] * len(seen))
                )
                counts = [count + (new != old) for count, new, old in zip(counts, seen, last, strict=True)]
                stretches.append((start, now, counts))
                last, changed = seen, now
    found = [(max(counts) - 1) / (end - start) for start, end, counts in stretches if end - start > 1]
    if not found:
        raise HaltedError("nothing moved for a whole second")
    print(f"  {player.name}, {deck.name}:", *(f"{rate:.0f}" for rate in found), flush=True)
    return found


def answers(screen: Screen, key: str, count: int) -> list[float]:
    """The milliseconds from each press to the first change on screen, where there is one."""
    found = []
    for _ in range(count):
        before, start = screen.rows(12), time.monotonic()
        screen.press(key)
        if screen.wait(before.__ne__, 1):
            found.append(1000 * (time.monotonic() - start))
        screen.settle(3)
    return found


def talk(screen: Screen, player: Player, deck: Path, clicks: int) -> dict[str, float]:
    with player.show(screen, deck) as (process, start):
        first = screen.settle(3) - start
        time.sleep(3)
        used = cpu_seconds(process)
        time.sleep(4)
        used = cpu_seconds(process) - used
        on, back = answers(screen, "Right", clicks), answers(screen, "Left", clicks // 2)
    print(f"  {player.name}, {deck.name}: {len(on)} of {clicks} clicks on and {len(back)} back changed the screen")
    if not (on and back):
        raise HaltedError("it took no notice of the keys")
    return {
        "First slide (s)": first,
        "Click, median (ms)": statistics.median(on),
        "Click, slowest (ms)": max(on),
        "Click back, median (ms)": statistics.median(back),
        "CPU on a still slide (ms in 4 s)": 1000 * used,
    }


def transitions(screen: Screen, player: Player, deck: Path) -> dict[str, float]:
    found = rates(screen, player, deck)
    return {"Transitions, median (frames/s)": statistics.median(found), "Transitions, slowest (frames/s)": min(found)}


def measure(screen: Screen, player: Player, options: argparse.Namespace) -> dict[str, float]:
    cases: list[tuple[Path | None, Callable[[Path], dict[str, float]]]] = [
        (options.talk, lambda deck: talk(screen, player, deck, options.clicks)),
        (options.transitions, lambda deck: transitions(screen, player, deck)),
        (options.physics, lambda deck: {"Physics (frames/s)": rates(screen, player, deck)[-1]}),
    ]
    figures: dict[str, float] = {}
    for deck, case in cases:
        for _ in range(ATTEMPTS if deck else 0):
            try:
                figures |= case(deck)
                break
            except HaltedError as cause:
                print(f"  {player.name}, {deck}: {cause}", flush=True)
    return figures


def impress(folder: Path) -> Player:
    (folder / "profile/user").mkdir(parents=True)
    (folder / "profile/user/registrymodifications.xcu").write_text(IMPRESS_SETTINGS)
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--norestore", "--nologo"]
    # Making the profile is no part of a start.
    subprocess.run([*command, "--terminate_after_init"], capture_output=True, check=False)
    return Player("Impress", command, opens_editor=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--talk", type=Path, help="a deck to time the first slide, clicks and a still slide on")
    parser.add_argument("--transitions", type=Path, help="a deck that goes through transitions by itself")
    parser.add_argument("--physics", type=Path, help="a deck of one physics effect that starts by itself")
    parser.add_argument("--clicks", type=int, default=40)
    parser.add_argument("--program", default="target/release/kinedeck")
    parser.add_argument("--alone", action="store_true", help="leave out Impress")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, open_screen(Path(folder)) as screen:
        ours = measure(screen, Player("kinedeck", [options.program, "play"]), options)
        peers = {} if options.alone else measure(screen, impress(Path(folder)), options)
    print(f"{'':34}{'kinedeck':>10}{'Impress':>10}{'Ratio':>8}")
    for name, figure in ours.items():
        line = f"{name:34}{figure:10.2f}"
        if name in peers:
            better, worse = (figure, peers[name]) if "frames/s" in name else (peers[name], figure)
            line += f"{peers[name]:10.2f}" + (f"{better / worse:7.1f}x" if worse else "")
        print(line)
    if not ours or not (options.alone or ours.keys() == peers.keys()):
        raise SystemExit("some figures are missing")


if __name__ == "__main__":
    main()
