"""Does one job of `doors.rs` a few times, and prints the seconds of the quickest run."""

import json
import sys
import time
import warnings

import kinedeck

job, path, output, options, most_runs, time_for_runs = json.loads(sys.argv[1])


def seconds() -> float:
    start = time.perf_counter()
    deck = kinedeck.open(path)
    match job:
        case "open":
            sum(slide.hidden for slide in deck.slides)
        case "info":
            deck.info()
        case "frame":
            deck.frame(**options).save(output)
        case "render":
            deck.render(output, progress=False, **options)
        case "edit":
            for slide in deck.slides:
                slide.notes = "New"
            deck.save(output)
        case "convert":
            deck.save(output)
    return time.perf_counter() - start


warnings.simplefilter("ignore", kinedeck.DeckWarning)
runs = [seconds()]
while len(runs) < most_runs and sum(runs) < time_for_runs:
    runs.append(seconds())
print(min(runs))
