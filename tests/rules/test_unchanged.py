"""An event that uses no key newer than 0.1.0 has that release's standings and, at tables of two, its next round."""

import json
import random
from hashlib import sha256

import c8site
from c8site.model import ELIMINATIONS
from tests.simulate import start, steps


def events():
    for seed in range(120):
        dice = random.Random(seed)
        swiss = {
            "rounds": dice.choice([None, 3, 5]),
            "top_cut": dice.choice([None, 2, 4, 6]),
            "cut_format": dice.choice(ELIMINATIONS),
            "repeat_byes": dice.random() < 0.2,
            "points": dice.random() < 0.4,
        }
        knockout = {"format": dice.choice(ELIMINATIONS), "draw": dice.choice(["each round", "bracket", "seeded"])}
        event = start(dice.randint(4, 24), seed, **(swiss if seed % 3 else knockout))
        yield from (results.event for results in steps(event, seed, drops=0.05 * (seed % 2), forfeits=0.05))


def test_the_results_documents_have_the_digest_that_the_release_gave():
    documents = json.dumps([c8site.results(event) for event in events()], sort_keys=True)
    assert sha256(documents.encode()).hexdigest()[:16] == "b866c33be011ccbb"
