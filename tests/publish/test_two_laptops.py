"""Two laptops edit, remove, rename, sync and publish, and lose their network at any request.

A longer run: `C8SITE_SEEDS=200 pytest tests/publish/test_two_laptops.py`.
"""

import contextlib
import os
import random
import re

import pytest
from click.testing import CliRunner

from c8site.cli import cli
from tests.helpers import tree

NAMES = ["Ada Quill", "Ben Marsh", "Cy Holt", "Dee Frost", "Eli Stone", "Flo Wren", "Gus Lake", "Hal Birch"]
SEEDS = int(os.environ.get("C8SITE_SEEDS", "1"))


def results_in(files):
    """Each table is scored once in a whole run, so an event's name and a table tell a result."""
    found = set()
    for text in (data.decode(errors="replace") for data in files):
        if name := re.match(r"name: Night (\d+)\n", text):
            found |= {(name[1], first) for first in re.findall(r"players: \[(\w+) [^\]]*\], result", text)}
    return found


class Evenings:
    def __init__(self, host, seed):
        self.host, self.random = host, random.Random(seed)
        self.laptops = host.pair_of_laptops()
        self.events, self.recorded, self.given_up = 0, set(), set()
        self.hidden = {laptop: set() for laptop in self.laptops}
        self.hidden_for_good = set()

    def c8(self, laptop, *arguments):
        with contextlib.chdir(laptop.root):
            return CliRunner().invoke(cli, list(arguments), catch_exceptions=False)

    def some_event(self, laptop):
        return self.random.choice(sorted(laptop.root.glob("events/night*")) or [None])

    def add(self, laptop):
        self.events += 1
        tables = "".join(f"  - {{players: [{a}, {b}]}}\n" for a, b in zip(NAMES[::2], NAMES[1::2], strict=True))
        text = f"name: Night {self.events}\ndate: 2026-04-{self.events:02}\nplayers: [{', '.join(NAMES)}]\nround 1:\n{tables}"
        laptop.write(f"events/night-{self.events}.yaml", f"{text}# the organizer's own remark\n")

    def score(self, laptop):
        if path := self.some_event(laptop):
            night, table = re.search(r"\d+", path.name)[0], self.random.randrange(4)
            if (result := (night, NAMES[2 * table].split()[0])) not in self.recorded:
                laptop.score(path.name, table + 1)
                self.recorded.add(result)

    def hide(self, laptop):
        name = self.random.choice(NAMES)
        if self.c8(laptop, "people", "hide", name, "--as", f"Guest {NAMES.index(name)}").exit_code == 0:
            self.hidden[laptop].add(name)

    def remove(self, laptop):
        if path := self.some_event(laptop):
            self.given_up |= results_in([path.read_bytes()])
            laptop.c8("remove", f"events/{path.name}")

    def rename(self, laptop):
        if path := self.some_event(laptop):
            path.rename(path.with_stem(f"{path.stem}{laptop.root.name[0]}"))

    def mislay(self, laptop):
        """Only a file that the backup has can come back."""
        if (path := self.some_event(laptop)) and self.host.backed_up().get(f"events/{path.name}") == path.read_bytes():
            path.unlink()

    def exchange(self, laptop, command=None, *, may_fail=True):
        command = command or self.random.choice(["sync", "publish"])
        after = (
            self.random.randrange(24 if hasattr(self.host, "github") else 7)
            if may_fail and self.random.random() < 0.4
            else None
        )
        before = self.host.files("site")
        with self.host.network_lost(after, loses_answer=self.random.random() < 0.5):
            outcome = self.c8(laptop, command)
        assert "another computer has published" not in outcome.output
        for name in re.findall(r"sync --mine (\S+)\"", outcome.output):
            self.settle(laptop, name)
        if (live := self.host.files("site")) != before:
            self.hidden_for_good |= self.hidden[laptop]
            text = b"".join(live.values()).decode(errors="replace") + " ".join(live)
            assert not [name for name in self.hidden_for_good if name.split()[1].lower() in text.lower()]
            assert "own remark" not in text and not [name for name in live if name.endswith(".yaml")]
            assert len(self.host.commits("site")) == 1
        return outcome

    def settle(self, laptop, name):
        """The organizer gives up the loser's results, which must then be kept for undo."""
        winner, night = self.random.choice(["mine", "theirs"]), re.match(r"events/night-\d+(?!\d)|c8site", name)[0]
        theirs = [data for path, data in self.host.backed_up().items() if re.match(rf"{night}(?!\d)", path)]
        mine = [(laptop.root / name).read_bytes()]
        self.c8(laptop, "sync", f"--{winner}", name)
        lost = results_in(theirs) - results_in(mine) if winner == "mine" else results_in(mine) - results_in(theirs)
        assert lost <= results_in(tree(laptop.root / ".c8site").values())
        self.given_up |= lost

    def check(self):
        places = [*(laptop.files() for laptop in self.laptops), self.host.backed_up()]
        assert self.recorded - self.given_up <= results_in(data for files in places for data in files.values())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_result_is_lost_nothing_private_is_published_and_they_end_up_the_same(host, seed):
    evenings = Evenings(host, f"{seed} {type(host).__name__}")
    weights = {"add": 2, "score": 8, "hide": 1, "remove": 1, "rename": 1, "mislay": 1, "exchange": 7}
    for action in ["add", *evenings.random.choices(list(weights), list(weights.values()), k=40)]:
        getattr(evenings, action)(evenings.random.choice(evenings.laptops))
        evenings.check()
    first, second = evenings.laptops
    for laptop in (first, second, first, second):
        evenings.exchange(laptop, "sync", may_fail=False)
    outcome = evenings.exchange(first, "publish", may_fail=False)
    assert outcome.exit_code == 0, outcome.output
    evenings.check()
    assert first.files() == second.files() == host.backed_up() and host.files("site") == tree(first.root / "site")
