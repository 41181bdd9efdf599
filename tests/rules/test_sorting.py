"""Sorting the players, or the rows of a round, changes nothing that is recorded, whatever the format and settings."""

import random
from dataclasses import replace

import pytest

from c8site.model import ELIMINATIONS, Bye
from c8site.problems import Problems
from c8site.rules.results import Results
from c8site.rules.round_names import table_names
from c8site.rules.seating import first_player
from c8site.validate import validate
from tests.simulate import THOROUGH, signed_up, start, steps


def any_event(format_, seed):
    """Every setting that bears on results is drawn. Many draws are played, so that ranks are often shared."""
    dice = random.Random(f"{format_} {seed}")
    players = dice.randint(6, 8 if format_ == "round robin" else 15)
    settings = {
        "format": format_,
        "capacity": dice.choice([None, players - 2]),
        "table_size": 2 if format_ == "round robin" else dice.choice([2, 2, 2, 3, 4]),
        "decks": dice.choice(["random", "personal", "draft"]),
        "tie_breakers": dice.random() < 0.5,
        "third_place": dice.random() < 0.4,
        "first_table": dice.choice([1, 11]),
    }
    if settings["table_size"] == 2:
        settings |= {"points": dice.random() < 0.3, "best_of": dice.choice([1, 3])}
    if format_ in ELIMINATIONS:
        settings["draw"] = dice.choice(["each round", "bracket", "seeded"])
    else:
        settings |= {"top_cut": dice.choice([None, 3, 4, 6]), "cut_format": dice.choice(ELIMINATIONS)}
    day = {"no_shows": dice.choice([0, 0.15]), "seated": settings["decks"] == "draft"}
    play = {"drops": dice.choice([0, 0.06]), "disqualified": dice.choice([0, 0.03]), "forfeits": 0.05, "draws": 0.3}
    if format_ == "swiss":
        settings |= {"rounds": dice.choice([None, 3]), "repeat_byes": dice.random() < 0.2}
        day |= {"sitting_out": 0.05, "avoiding": 0.2}
        play |= {"chosen_byes": 0.2, "arrivals": 0.15}
    elif format_ == "round robin":
        settings["meetings"] = dice.choice([1, 1, 2])
    event = signed_up(start(players, seed, **settings), seed, **day)
    return [results.event for results in steps(event, seed, **play) if results.rounds and results.rounds[0].matches]


def shuffled(event, dice):
    def mixed(items):
        return tuple(dice.sample(items, len(items)))

    rounds = (replace(round_, tables=mixed(round_.tables), byes=mixed(round_.byes)) for round_ in event.rounds)
    return replace(event, players=mixed(event.players), rounds=tuple(rounds))


def recorded(event):
    """All that the pages say of the recorded rounds."""
    results = Results(event)
    validate(results, problems := Problems())
    knockout = results.knockout if results.knockout_rounds else None
    tree = knockout.bracket.nodes if knockout and knockout.bracket else ()
    return {
        "status": results.status,
        "rounds": results.group_rounds,
        "out": (set(results.waiting_list), set(results.left_out), set(results.never_came)),
        "ranks": {row.player: (row.rank, row.ranked, row.record, row.figures) for row in results.every_row},
        "earlier": {row.player: row.rank for row in results.standings_after(max(1, len(results.rounds) - 1))},
        "field": knockout and (set(knockout.seeds), set(knockout.present)),
        "tree": [(node.side, node.stage, set(node.seats), node.winner) for node in tree],
        "tables": {
            (played.number, table.number, table.players, first_player(table, results.players), name)
            for played in results.rounds
            if played.matches
            for table, name in zip(played.round.tables, table_names(results, played.number), strict=True)
        },
        "problems": sorted(problem.code for problem in problems),
    }


@pytest.mark.slow
@pytest.mark.parametrize("format_", ["swiss", "round robin", *ELIMINATIONS])
def test_sorting_changes_nothing_recorded(format_):
    waited = checked = 0
    for seed in range(400 if THOROUGH else 18):
        dice, states = random.Random(seed), any_event(format_, seed)
        for event in states[-3:] + states[:1]:
            last = event.rounds[-1]
            unplayed = [
                replace(t, wins=None, drawn_games=0, games=(), cards=None, sudden_death=None) for t in last.tables
            ]
            playing = replace(event, rounds=(*event.rounds[:-1], replace(last, tables=tuple(unplayed))))
            ended = replace(event, settings=replace(event.settings, finished=True))
            state = dice.choice([event, event, playing, ended])
            before = recorded(state)
            assert recorded(shuffled(state, dice)) == before, seed
            waited, checked = waited + bool(before["out"][0]), checked + 1
    assert waited > 10 and checked > 45


@pytest.mark.parametrize("format_", ELIMINATIONS)
def test_a_typed_seeded_round_hangs_on_the_list_only_until_its_slots_are_written(format_):
    for seed in range(12):
        _, event, *_ = (results.event for results in steps(start(5 + seed, seed, format=format_, draw="seeded"), seed))
        first = event.rounds[0]
        byes = tuple(Bye(bye.player) for bye in first.byes if seed % 2)
        typed = replace(
            event, rounds=(replace(first, tables=tuple(replace(t, slot=None) for t in first.tables), byes=byes),)
        )
        assert recorded(typed)["problems"] == ["no-slots"]
        assert Results(typed).knockout.with_slots == first
        assert recorded(shuffled(event, random.Random(seed))) == recorded(typed) | {"problems": []}
