"""A club's whole history from one list of matches."""

import shutil
from functools import partial
from pathlib import Path

from benchmarks.measure import C8SITE, ratio, show, side_by_side
from c8site.rules.results import Results
from tests.importing import writers
from tests.simulate import played


def run() -> None:
    nights = [writers.match_list(Results(played(20, seed=seed, rounds=4))) for seed in range(25)]
    for events in (50, 500):
        rows = ([f"Night {n}", *row] for n in range(events) for row in nights[n % len(nights)][1])
        Path(f"{events}.csv").write_bytes(writers.as_csv([["Event", *nights[0][0]], *rows]))
    commands = ([*C8SITE, "convert", f"{events}.csv", "out"] for events in (50, 500))
    small, large = side_by_side(*commands, times=3, before=partial(shutil.rmtree, "out", ignore_errors=True))
    ratio("20,000 matches in 500 events, beside a tenth of that", large.seconds, small.seconds, 12)
    figure = f"{large.megabytes:.0f} MB beside {small.megabytes:.0f} MB"
    show("their peak memory", figure, "at most 12x", large.megabytes <= 12 * small.megabytes)
