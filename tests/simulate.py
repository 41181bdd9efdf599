"""Seeded made-up events, played through c8site's own proposals. The benchmarks use them too."""

import os
import random
from dataclasses import replace

import c8site
from c8site.editing.create import create
from c8site.model import Bye, Event, Player, Round, Settings
from c8site.parse.keys import SETTINGS
from c8site.rules.pods import seat_draft
from c8site.rules.results import Results

THOROUGH = bool(os.environ.get("C8SITE_THOROUGH"))  # then the rules are tried on many more seeds and sizes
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


def results_of(text):
    return Results(c8site.read_yaml(text))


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


def signed_up(event, seed=0, no_shows=0.0, sitting_out=0.0, avoiding=0.0, seated=False):
    """With each player's chance not to check in, to sit out a round, and to avoid someone; `seated` records pods."""
    dice, everyone = random.Random(f"sign-up {seed}"), [player.name for player in event.players]
    players = (
        replace(
            player,
            checked_in=bool(no_shows) and dice.random() >= no_shows,
            sits_out=tuple(n for n in range(1, (event.settings.rounds or 3) + 1) if dice.random() < sitting_out),
            avoid=tuple({dice.choice(everyone)} - {player.name}) if dice.random() < avoiding else (),
        )
        for player in event.players
    )
    event = replace(event, players=tuple(players))
    seats = seat_draft(event) if seated else {}
    return with_players(event, {name: {"pod": pod, "seat": seat} for name, (pod, seat) in seats.items()})


def with_players(event, changes):
    """`changes` gives, by name, the fields that change."""
    return replace(
        event, players=tuple(replace(p, **changes[p.name]) if p.name in changes else p for p in event.players)
    )


def with_arrivals(event, count):
    """That many more players, who have joined the last round and are not yet seated in it."""
    late = [f"Late {n}" for n in range(len(event.players), len(event.players) + count)]
    checked_in = any(player.checked_in for player in event.players)
    return replace(
        event, players=(*event.players, *(Player(n, len(event.rounds), checked_in=checked_in) for n in late))
    )


def with_last_round(event, round_):
    return replace(event, rounds=(*event.rounds[: round_.number - 1], round_))


def steps(event, seed=0, drops=0.0, disqualified=0.0, chosen_byes=0.0, arrivals=0.0, **chances):
    """The event's results before each round, and last those at its end.

    The chances to drop or be disqualified are a player's in a round. Those of a chosen bye or of late arrivals are a
    Swiss round's.
    """
    dice = random.Random(seed)
    while True:
        results = Results(event)
        proposal = results.next_round
        if chosen_byes and proposal and not proposal.terms.knockout and dice.random() < chosen_byes:
            bye = Bye(dice.choice(proposal.round.players))
            results = Results(event := with_last_round(event, Round(proposal.round.number, (), (bye,))))
        yield results
        if (proposal := results.next_round) is None:
            return
        event = paired(event, results)
        if arrivals and not proposal.terms.knockout and dice.random() < arrivals:
            event = with_arrivals(event, dice.randint(1, 3))
            event = seated_late(event)
        for round_ in event.rounds[proposal.round.number - 1 :]:
            tables = tuple(score(table, proposal.terms, dice, **chances) for table in round_.tables)
            rounds = (replace(round_, tables=tables) if each is round_ else each for each in event.rounds)
            event = replace(event, rounds=tuple(rounds))
        leaving = [p.name for p in event.players if p.dropped_after is None and dice.random() < drops]
        event = with_players(event, {name: {"dropped_after": round_.number} for name in leaving})
        barred = [name for name in round_.players if disqualified and dice.random() < disqualified]
        event = with_players(event, {name: {"disqualified": True} for name in barred})


def played(players, rounds_played=99, seed=0, drops=0.0, draws=0.1, forfeits=0.0, **settings):
    for results in steps(start(players, seed, **settings), seed, drops, draws=draws, forfeits=forfeits):
        if len(results.rounds) == rounds_played:
            break
    return results.event


def paired(event, results=None):
    """With its next round recorded, and not yet played."""
    results = results or Results(event)
    event = results.with_proposal(results.next_round)
    if results.format.any_order:
        return replace(event, settings=replace(event.settings, rounds=results.group_rounds))
    return event


def seated_late(event):
    results = Results(event)
    return results.with_proposal(results.late_round) if results.late_round else event


def save(event, path):
    unset, settings = Settings(), event.settings
    stated = [s.key for s in SETTINGS if getattr(settings, s.attribute) != getattr(unset, s.attribute)]
    if settings.cut_best_of == settings.best_of:
        stated = [key for key in stated if key != "cut best of"]
    elif "cut best of" not in stated:
        stated.append("cut best of")
    create(path, event, stated)
    return path
