"""Measures `kinedeck play` on a 1080p X server of its own, by watching the screen. Needs Xvfb, openbox and xdotool.

live.py rate DECK                distinct frames a second in each stretch of motion of a deck that plays by itself
live.py talk DECK                time to the first slide, the answer to each click to the end and back, and idle CPU
"""

import argparse
import contextlib
import mmap
import os
import statistics
import subprocess
import tempfile
import time

WIDTH, HEIGHT = 1920, 1080
# Seconds without a change that end a stretch of motion, that end a show, and that a show may take to start.
PAUSE, END, START = 0.7, 5.0, 60.0


@contextlib.contextmanager
def running(*command, **options):
    process = subprocess.Popen(command, start_new_session=True, **options)
    try:
        yield process
    finally:
        if process.poll() is None:
            os.killpg(process.pid, 15)
        process.wait()


@contextlib.contextmanager
def screen(folder):
    """Yields a function that reads every `step`th row."""
    server = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-nocursor",
        "-screen",
        "0",
        f"{WIDTH}x{HEIGHT}x24",
        "-fbdir",
        folder,
    ]
    with running(*server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        os.environ["DISPLAY"] = ":" + xvfb.stdout.readline().decode().strip()
        with (
            running("openbox", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
            open(f"{folder}/Xvfb_screen0", "rb") as file,
        ):
            pixels, row = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ), 4 * WIDTH
            first = len(pixels) - HEIGHT * row
            time.sleep(2)
            yield lambda step: [pixels[first + y * row : first + (y + 1) * row] for y in range(step // 2, HEIGHT, step)]


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


def rate(rows, command):
    """Each row is counted apart and the busiest is taken, so a frame that is seen half drawn counts once."""
    stretches, last, changed = [], rows(60), time.monotonic()
    with running(*command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        while time.monotonic() - changed < (END if any(end - start > 1 for start, end, _ in stretches) else START):
            time.sleep(0.003)
            seen, now = rows(60), time.monotonic()
            if seen != last:
                if not stretches or now - changed > PAUSE:
                    stretches.append([now, now, [0] * len(seen)])
                counts = zip(stretches[-1][2], seen, last, strict=True)
                stretches[-1][1:] = now, [count + (new != old) for count, new, old in counts]
                last, changed = seen, now
    rates = [(max(counts) - 1) / (end - start) for start, end, counts in stretches if end - start > 1]
    if not rates:
        raise SystemExit(f"{command[0]}: nothing moved for a whole second")
    print(
        f"{command[0]}: median {statistics.median(rates):.1f} frames/s over {len(rates)} stretches:",
        *(f"{rate:.0f}" for rate in rates),
    )


def wait_for_change(rows, before, longest):
    start = time.monotonic()
    while time.monotonic() - start < longest:
        if rows(12) != before:
            return time.monotonic() - start
        time.sleep(0.001)


def cpu_seconds(process):
    with open(f"/proc/{process.pid}/stat") as file:
        return sum(map(int, file.read().rsplit(")", 1)[1].split()[11:13])) / os.sysconf("SC_CLK_TCK")


def title():
    return xdotool("getactivewindow", "getwindowname")


def talk(rows, command):
    black, start = rows(12), time.monotonic()
    with running(*command, "--ignore-timings") as show:
        wait_for_change(rows, black, 60)
        print(f"first slide after {time.monotonic() - start:.2f} s")
        time.sleep(2)
        used = cpu_seconds(show)
        time.sleep(3)
        print(f"CPU in 3 s on a still slide: {cpu_seconds(show) - used:.2f} s")
        for key, goal in [("Right", "End of the show - kinedeck"), ("Left", title())]:
            answers, clicks, used = [], 0, cpu_seconds(show)
            while show.poll() is None and title() != goal:
                before = rows(12)
                # The time counts from before xdotool starts, so it errs on the long side.
                sent = time.monotonic()
                with running("xdotool", "key", "--delay", "0", key) as press:
                    answers += [time.monotonic() - sent] if wait_for_change(rows, before, 0.5) is not None else []
                    press.wait()
                clicks += 1
                time.sleep(0.1)
            middle, slow = (1000 * statistics.quantiles(answers, n=20)[index] for index in (9, 18))
            spent = 1000 * (cpu_seconds(show) - used) / clicks
            print(
                f"{key}: {clicks} clicks to {title()!r};",
                f"answers: median {middle:.0f} ms, 95% {slow:.0f} ms; CPU {spent:.0f} ms a click",
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["rate", "talk"])
    parser.add_argument("deck")
    parser.add_argument("--program", default="target/release/kinedeck")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, screen(folder) as rows:
        {"rate": rate, "talk": talk}[options.what](rows, [options.program, "play", options.deck])


if __name__ == "__main__":
    main()
