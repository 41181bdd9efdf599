from collections import Counter
from dataclasses import replace

import pytest

from c8site.model import Player
from c8site.rules.pods import pairing_pools, pod_seatings, seat_draft
from c8site.rules.results import Results
from tests.simulate import names, paired, signed_up, start, with_arrivals, with_players


def seated(players):
    return signed_up(start(players, decks="draft"), seated=True)


def sizes(seats):
    return [size for _, size in sorted(Counter(pod for pod, _ in seats.values()).items())]


@pytest.mark.parametrize(
    ("players", "expected"),
    [(4, [4]), (11, [11]), (12, [6, 6]), (13, [6, 7]), (14, [8, 6]), (19, [10, 9]), (21, [8, 6, 7]), (24, [8, 8, 8])],
)
def test_pod_sizes(players, expected):
    assert sizes(seat_draft(start(players, decks="draft"))) == expected


def test_any_field_gets_pods_of_about_eight_with_one_odd_at_most():
    for players in range(12, 130):
        seats = seat_draft(start(players, decks="draft"))
        pods = sizes(seats)
        assert sorted(seats.values()) == [(pod, n + 1) for pod, size in enumerate(pods, 1) for n in range(size)]
        assert len(seats) == players and 6 <= min(pods) <= max(pods) <= 10 and sum(size % 2 for size in pods) <= 1


def test_only_those_who_will_play_get_a_seat():
    changes = {name: {"checked_in": name != "A"} for name in "ABCDEFGHIJ"}
    for name, facts in {"B": {"dropped_after": 0}, "C": {"disqualified": True}, "D": {"joined": 2}}.items():
        changes[name] |= facts
    assert sorted(seat_draft(with_players(start(list("ABCDEFGHIJ"), capacity=5), changes))) == list("EFGHI")


def test_a_drop_or_an_arrival_moves_nobody():
    for players in (8, 13, 16, 23):
        event = seated(players)
        before = seat_draft(event)
        assert before == {player.name: (player.pod, player.seat) for player in event.players}
        left = with_players(event, {event.players[0].name: {"dropped_after": 0}})
        assert pod_seatings(left) == pod_seatings(event)
        for arrivals in range(1, 14):
            after = seat_draft(replace(left, players=(*left.players, *map(Player, names(arrivals, 7)))))
            assert before.items() <= after.items() and len(set(after.values())) == players + arrivals
            del after[event.players[0].name]
            assert min(sizes(after)) >= 4 and max(sizes(after)) <= 11 and sum(n % 2 for n in sizes(after)) <= 1


def test_a_pod_without_seats_keeps_its_players():
    event = with_players(start(list("ABCDEFGH"), decks="draft"), {n: {"pod": 3 + (n > "D")} for n in "ABCDEFGH"})
    seats = seat_draft(with_players(event, {"B": {"seat": 1}}))
    assert seats["B"] == (3, 1) and sorted(seats[name] for name in "EFGH") == [(4, 1), (4, 2), (4, 3), (4, 4)]


@pytest.mark.parametrize(
    ("players", "expected"), [(4, [4]), (8, [8]), (11, [11]), (12, [6, 6]), (14, [7, 7]), (17, [9, 8])]
)
def test_without_recorded_seats_the_circles_are_even_in_size_and_survive_round_one(players, expected):
    event = start(players, decks="draft")
    assert [len(circle.seats) for circle in pod_seatings(event)] == expected
    assert sorted(name for c in pod_seatings(event) for name in c.seats.values()) == sorted(
        p.name for p in event.players
    )
    assert pod_seatings(paired(event)) == pod_seatings(event)


def test_round_one_is_numbered_pod_by_pod():
    results = Results(seated(24))
    pods = [results.players[table.players[0]].pod for table in results.next_round.round.tables]
    assert pods == [1] * 4 + [2] * 4 + [3] * 4


@pytest.mark.parametrize(
    ("pods", "meetings"),
    [
        ([2], [{0, "bye"}]),
        ([1], []),
        ([None], [{0, "bye"}]),
        ([1, 2], [{1, "bye"}]),
        ([None, None], [{0, 1}]),
        ([1, None], [{0, 1}]),
        ([1, 2, 1], [{0, 2}, {1, "bye"}]),
    ],
)
def test_late_arrivals_keep_to_their_pods(pods, meetings):
    """Pod 2 is odd, and has the bye."""
    event = with_arrivals(paired(seated(13)), len(pods))
    late = {player.name: n for n, player in enumerate(event.players[13:])}
    proposal = Results(with_players(event, {name: {"pod": pods[n]} for name, n in late.items()})).late_round
    tables = [
        {late.get(name, "bye") for name in table.players} for table in (proposal.round.tables if proposal else ())
    ]
    assert tables == meetings


def with_pods(*pod_sizes, arrivals=0):
    pods = [pod for pod, size in enumerate(pod_sizes, 1) for _ in range(size)]
    event = start(len(pods) + arrivals, decks="draft")
    return with_players(event, {player.name: {"pod": pod} for player, pod in zip(event.players, pods, strict=False)})


@pytest.mark.parametrize(
    ("before", "arrivals", "after"), [([10], 2, [12]), ([6], 4, [10]), ([8], 4, [8, 4]), ([4], 8, [4, 8])]
)
def test_arrivals_get_a_pod_of_their_own_if_they_are_four_and_the_field_needs_another(before, arrivals, after):
    assert sizes(seat_draft(with_pods(*before, arrivals=arrivals))) == after


@pytest.mark.parametrize(("before", "together"), [([3], [(1,)]), ([3, 6], [(1, 2)]), ([4, 6], [(1,), (2,)])])
def test_a_pod_of_fewer_than_four_is_paired_with_another_if_there_is_one(before, together):
    event = with_pods(*before)
    assert [field.pods for field in pairing_pools(event, 1, {player.name for player in event.players})] == together


def test_circles_and_seats_are_numbered_from_one():
    assert [(circle.pod, min(circle.seats)) for circle in pod_seatings(start(16, decks="draft"))] == [(1, 1), (2, 1)]


def test_once_round_one_is_paired_someone_who_joins_for_the_next_gets_a_seat():
    event = paired(seated(8))
    late = (Player("Next", joined=2, dropped_after=2), Player("Later", joined=3))
    assert seat_draft(replace(event, players=event.players + late)).keys() - seat_draft(event).keys() == {"Next"}
