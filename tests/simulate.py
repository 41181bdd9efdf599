"""Seeded made-up events, played through c8site's own proposals. The benchmarks use them too."""

import random
from dataclasses import replace

from c8site.editing.create import create
from c8site.model import Event, Player, Settings
from c8site.parse.keys import SETTINGS
from c8site.rules.results import Results

SYLLABLES = (
    "ba be bo da di do fa fe ga gu ha ji ka ko la li lo ma me mi na ne no pa pi ra re ro sa si ta to va vi ya zo"
)


def names(count, seed=0):
    """Varied enough that a page of them compresses no better than one of real names."""
    dice, syllables, found = random.Random(seed), SYLLABLES.split(), {}
    while len(found) < count:
        words = ("".join(dice.choices(syllables, k=length)) + dice.choice("lnrst") for length in (2, 3))
        found[" ".join(words).title()] = None
    return list(found)


def start(players, seed=0, **settings):
    larger = settings.get("table_size", 2) > 2
    defaults = {"name": f"Sample {seed}", "seed": f"seed {seed}", "points": larger, "best_of": 1 if larger else 3}
    settings = defaults | settings
    roster = names(players, seed) if isinstance(players, int) else players
    return Event(Settings(**{"cut_best_of": settings["best_of"], **settings}), tuple(map(Player, roster)))


def score(table, terms, dice, draws=0.1, forfeits=0.0):
    seats = range(len(table.players))
    if dice.random() < forfeits:
        absent = set(dice.sample(table.players, dice.choice([1, 1, 2])))
        table = replace(table, forfeits=tuple(name for name in table.players if name in absent))
        if len(absent) >= len(seats) - 1:
            return table
    present = [seat for seat in seats if table.players[seat] not in table.forfeits]
    level = dice.random() < draws
    if terms.points:
        games, wins = [], [0] * len(seats)
        while max(wins) < terms.to_win and not (level and games):
            winner = None if level else dice.choice(present)
            hands = (("W" if seat == winner else dice.randint(1, 9)) if seat in present else "" for seat in seats)
            games.append(tuple(hands))
            wins = [count + (seat == winner) for seat, count in enumerate(wins)]
        hands = [games[-1][seat] for seat in present]
        tied = level and terms.knockout and hands.count(min(hands)) > 1
        decider = table.players[present[hands.index(min(hands))]] if tied else None
        return replace(table, games=tuple(games), sudden_death=decider)
    if level:
        table = replace(table, wins=(terms.to_win - 1,) * 2, drawn_games=1)
        cards = (dice.randint(1, 3), dice.randint(1, 3))
        decider = dice.choice(table.players) if cards[0] == cards[1] else None
        return replace(table, cards=cards, sudden_death=decider) if terms.knockout else table
    return replace(table, wins=tuple(dice.sample([terms.to_win, dice.randrange(terms.to_win)], 2)))


def steps(event, seed=0, drops=0.0, **chances):
    """The event's results before each round, and last those at its end."""
    dice = random.Random(seed)
    while True:
        results = Results(event)
        yield results
        if (proposal := results.next_round) is None:
            return
        round_ = proposal.round
        played = replace(round_, tables=tuple(score(t, proposal.terms, dice, **chances) for t in round_.tables))
        players = (
            replace(p, dropped_after=round_.number) if p.dropped_after is None and dice.random() < drops else p
            for p in event.players
        )
        event = replace(event, players=tuple(players), rounds=(*event.rounds, played))


def played(players, rounds_played=99, seed=0, drops=0.0, draws=0.1, forfeits=0.0, **settings):
    for results in steps(start(players, seed, **settings), seed, drops, draws=draws, forfeits=forfeits):
        if len(results.rounds) == rounds_played:
            break
    return results.event


def paired(event):
    """With its next round recorded, and not yet played."""
    return replace(event, rounds=(*event.rounds, Results(event).next_round.round))


def save(event, path):
    unset, settings = Settings(), event.settings
    stated = [s.key for s in SETTINGS if getattr(settings, s.attribute) != getattr(unset, s.attribute)]
    if settings.cut_best_of == settings.best_of:
        stated = [key for key in stated if key != "cut best of"]
    elif "cut best of" not in stated:
        stated.append("cut best of")
    create(path, event, stated)
    return path
