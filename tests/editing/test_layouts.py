"""Random actions on an event in every layout, beside the same actions on the plain model."""

import os
import random
from dataclasses import replace

import pytest

from c8site.editing import actions, pairing
from c8site.editing.session import Session, checked_difference
from c8site.load import evaluate
from c8site.model import Card
from c8site.problems import Problems, Refused
from c8site.rules.schedule import decide_rounds, terms_of
from tests.formats.workbook import layouts
from tests.helpers import write

SEEDS = range(int(os.environ.get("C8SITE_SEEDS", "1")))
STEPS = 45  # fewer than undo keeps
ODD_NAMES = ["=Ace", "007", "No", "O'Neil, Jo", "李雷", "<b>Bo</b> & co", "_x0041_", "Zoë #1", "- Dash", "3-4", "May 5"]
SETTINGS = {
    "name": ["Spring: round robin", "007"],
    "date": ["2026-11-06", "2027-01-02", ""],
    "time": ["19:00", ""],
    "venue": ["=The Crown", "12", ""],
    "notes": ["Two\n\n- lines: *here*", ""],
    "minutes": ["40", ""],
    "rounds": ["6", "7"],
    "repeat byes": ["yes", "no", ""],
    "points": ["yes", "no"],
    "best of": ["1", "3"],
    "table size": ["2", "3"],
    "top cut": ["4", ""],
    "decks": ["random", "personal"],
    "fee": ["£5", ""],
}
PLAYER_FACTS = {
    "table": ["9", "2", ""],
    "brought deck": ["no", ""],
    "sits out": ["3,5", "4", ""],
    "colors": ["red, blue", ""],
    "disqualified": ["yes", "", ""],
    "dropped after": [""],
}


def as_yaml(player, table, bye, start="", indent="  ", newline="\n", encoding="utf-8"):
    lines = [f"{start}# Our night", "name: Club night  # as on the poster", "seed: 'fixed'", "rounds: 5", "players:"]
    lines += [indent + player.format(name) for name in layouts.NAMES]
    for number, matches in layouts.ROUNDS.items():
        lines += ["", f"round {number}:  # by the window"]
        for n, one, other, won, lost in matches:
            keys = [f"table: {n}", f"players: [{one}, {other}]", *([] if won is None else [f"result: {won}-{lost}"])]
            lines.append(indent + table(keys))
        lines.append(indent + bye.format(layouts.BYES[number]))
    return write("night.yaml", newline.join("\n".join(lines).splitlines()).encode(encoding))


def flow(keys):
    return f"- {{{', '.join(keys)}}}"


def json_like():
    rounds = "".join(
        f', "round {number}": [{", ".join(flow([f"players: [{a}, {b}]", f"winner: {a}"])[2:] for _, a, b, *_ in matches)}]\n'
        for number, matches in layouts.ROUNDS.items()
        if number == 1
    )
    return write(
        "night.yaml", f'{{"seed": "fixed", "rounds": 5, "players": [{", ".join(layouts.NAMES[:6])}]\n{rounds}}}\n'
    )


FILES = layouts.WORKBOOKS | {
    "YAML in flow style": lambda: as_yaml("- {}", flow, "- bye: {}"),
    "YAML in block style": lambda: as_yaml(
        "- name: {}", lambda keys: "- " + "\n  ".join(keys), "- bye: {}", "---\n", ""
    ),
    "YAML from Notepad": lambda: as_yaml('- "{}"', flow, "- {{bye: {}}}", "", "    ", "\r\n", "utf-16"),
    "YAML like JSON": json_like,
}


def result_for(table, terms, dice):
    """As it would be typed. Some of these are impossible under the terms, and must be refused alike."""
    seats, name = len(table.players), dice.choice(table.players)
    first = table.players.index(name)

    def game(winner, others):
        return ",".join("W" if seat == winner else others() for seat in range(seats))

    def hand():
        return str(dice.randint(1, 9))

    won = [first] if terms.best_of == 1 else dice.choice([[first] * 2, [first, (first + 1) % seats, first]])
    wins = "-".join(str(won.count(seat)) for seat in range(seats))
    points = ",".join(str((len(won) - won.count(seat)) * 4) for seat in range(seats))
    counted = {"game points": points} if terms.points else {}
    return dice.choice([
        {"games": " ".join(game(winner, hand) for winner in won)},
        {"games": " ".join(game(winner, lambda: "?" if terms.points else "L") for winner in won)},
        {"games": game(None, hand)},
        {"result": wins, **counted},
        {"result": f"{wins}-1", **counted},
        {"result": wins, "winner": name, "game points": "unknown"},
        {"winner": name, **counted},
        {"result": "draw", **({"sudden death": name} if terms.knockout else {})},
        {"result": "draw", "cards": game(None, hand)},
        {"forfeit": name},
        {"forfeit": "both"},
    ])  # fmt: skip


def random_change(event, dice):
    """What it is, and the function from the loaded event to the next."""
    one, other = (player.name for player in dice.sample(event.players, 2))
    odd = dice.choice(ODD_NAMES)
    setting, fact = dice.choice(list(SETTINGS)), dice.choice(list(PLAYER_FACTS))
    cards = tuple(Card(f"Card {n}", ("red",) * (n % 2), n) for n in range(1, dice.randint(1, 4)))

    def with_deck(event, name, deck):
        return replace(event, players=tuple(replace(p, deck=deck) if p.name == name else p for p in event.players))

    choices = [
        (actions.change_settings, {setting: dice.choice(SETTINGS[setting])}),
        (actions.change_settings, {"points": dice.choice(["yes", "no"])}),
        (actions.change_player, one, {fact: dice.choice(PLAYER_FACTS[fact])}),
        (actions.change_player, one, dice.choice([{"avoid": other}, {"shown as": f"Guest {dice.randrange(999)}"}])),
        (actions.add_players, [odd, f"Late {dice.choice('ABCDEFG')}rrival"]),
        (actions.rename_player, one, odd),
        (actions.drop_player if event.rounds else actions.remove_player, one),
        (with_deck, one, cards),
        (pairing.swap_players, one, other),
    ]
    last = decide_rounds(event)[-1] if event.rounds else None
    playing = [n for n, m in zip(last.round.table_numbers, last.matches, strict=True) if not m.over] if last else []
    roll = dice.random()
    if roll < 0.2 or (roll < 0.45 and not playing):
        if roll < 0.04:
            return f"a bye for {one}", lambda loaded: pairing.with_bye(loaded, one)[0]
        mode = dice.choice(["redo", "rest"]) if playing else "next"
        return f"pair {mode}", lambda loaded: pairing.due_pairing(loaded, mode).event
    if roll < 0.62 and last and (round_ := last.round if playing else dice.choice(event.rounds)).tables:
        number = dice.choice(playing if playing and roll < 0.56 else round_.table_numbers)
        table = actions.find_table(event, number, round_.number)[1]
        typed = result_for(table, terms_of(event, round_.number), dice) if roll < 0.6 else {}
        choices = [(actions.record_result, number, typed, round_.number)]
    action, *arguments = dice.choice(choices)
    return f"{action.__name__}{arguments}", lambda loaded: action(loaded.event, *arguments)


def facts(event):
    """A sheet may tell a result in its own form, with totals for games or a winner beside a score. It means the same."""

    def meant(match, terms):
        table, score = match.table, match.score
        told = (table.number, table.players, table.deck_owner, table.slot, table.forfeits, table.sudden_death)
        return (*told, match.outcome, score.wins, score.drawn_games, score.game_points, terms.knockout and score.cards)

    rounds = [(r.number, r.round.byes, [meant(match, r.terms) for match in r.matches]) for r in decide_rounds(event)]
    return event.settings, event.players, rounds


def unread(loaded):
    source = loaded.source
    return {
        (sheet.name, row, column): text
        for sheet in (source.sheets if source else ())
        for row, cells in sheet.rows.items()
        for column, text in cells.items()
        if not source.was_read(sheet, row, column)
    }


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", FILES)
@pytest.mark.slow
def test_a_file_follows_the_model_and_undo_leads_back(layout, seed):
    path, dice = FILES[layout](), random.Random(f"{layout} {seed}")
    session, states = Session(path), [path.read_bytes()]
    model = session.read().require_valid().event
    for _ in range(STEPS):
        before = session.read()
        what, make = random_change(model, dice)
        plain = evaluate(path, model, Problems())._replace(data=before.data)
        try:
            wanted = checked_difference(plain, make(plain)).new
        except Refused:
            with pytest.raises(Refused):
                session.change(make)
            assert path.read_bytes() == before.data, what
            continue
        print(what)  # pytest shows these if a step fails
        try:
            after = session.change(make).loaded
        except Refused as refusal:
            # Unlike the model, a Winner column names those who won on points, and turning points off contradicts it.
            assert what == "change_settings[{'points': 'no'}]" and "is named as the winner" in str(refusal)
            assert path.read_bytes() == before.data
            continue
        model = wanted if wanted != model else model
        assert path.read_bytes() == after.data and facts(after.event) == facts(model), what
        texts = {sheet.name: sheet.rows for sheet in (after.source.sheets if after.source else ())}
        for (sheet, row, column), text in unread(before).items():
            assert texts[sheet][row][column] == text, what
        if after.data != before.data:
            states.append(after.data)
    assert len(states) > STEPS // 3
    for state in reversed(states[:-1]):
        assert session.undo().loaded.data == state
    assert path.read_bytes() == states[0]


def test_a_name_that_would_turn_a_score_into_its_winner_is_refused():
    path = FILES["result column"]()
    session = Session(path)
    session.apply(lambda event: actions.record_result(event, 1, {"result": "2-1"}, 2))
    before, loser = path.read_bytes(), session.read().event.rounds[1].tables[0].players[1]
    with pytest.raises(Refused, match="does not read back the same"):
        session.apply(lambda event: actions.rename_player(event, loser, "2-1"))
    assert path.read_bytes() == before
