from dataclasses import replace

import c8site
from tests.simulate import start


def test_the_deck_comes_from_someone_who_brought_one_and_the_seat_before_them_starts():
    event = start(40, table_size=4)
    event = replace(event, players=tuple(replace(p, brought_deck=n % 5 == 0) for n, p in enumerate(event.players)))
    brought = {player.name for player in event.players if player.brought_deck}
    tables = c8site.results(event)["next_round"]["tables"]
    assert {table["deck_owner"] is None for table in tables} == {True, False}
    for table in tables:
        seats = table["players"]
        if brought.isdisjoint(seats):
            assert (table["deck_owner"], table["first_player"]) == (None, seats[0])
        else:
            assert table["deck_owner"] in brought
            assert seats[(seats.index(table["first_player"]) + 1) % 4] == table["deck_owner"]


def test_with_no_decks_the_first_player_is_drawn_not_seeded():
    def first(seed):
        event = start(list("ABCD"), seed, format="single elimination", draw="seeded")
        event = replace(event, players=tuple(replace(player, brought_deck=False) for player in event.players))
        return c8site.results(event)["next_round"]["tables"][0]["first_player"]

    assert set(map(first, range(20))) == {"A", "D"}


def test_personal_decks_have_no_owner():
    assert set(c8site.results(start(4, decks="personal"))["next_round"]["tables"][0]) == {"table", "players"}
