"""Who takes part: check-in, the waiting list, sitting out and disqualification. All are c8site's additions."""

from dataclasses import replace
from typing import NamedTuple

from c8site.model import Event, Player

FEWEST_PLAYERS = 4


class Attendance(NamedTuple):
    """The event as the rules count it, and who is kept out of it."""

    event: Event  # with each player as they count: whoever takes no further part has dropped
    left_out: tuple[str, ...] = ()  # not checked in
    waiting_list: tuple[str, ...] = ()


def attendance(event: Event) -> Attendance:
    """Work out who is left out or on the waiting list, and mark them as dropped before round 1.

    A disqualified player is marked as dropped after their last round. The order of the list decides who waits only
    until a draft is seated or round 1 is paired, so that sorting it later changes nothing.
    """
    check_in = any(player.checked_in for player in event.players)
    if not (check_in or event.settings.capacity or any(player.disqualified for player in event.players)):
        return Attendance(event)
    last_round = {name: round_.number for round_ in event.rounds for name in round_.players}
    unseen = [p for p in event.players if p.name not in last_round and not p.disqualified and not p.left_before(1)]
    left_out = [player.name for player in unseen if check_in and not player.checked_in]
    waiting = []
    if capacity := event.settings.capacity:
        absent = set(left_out)
        wanting = [name for name in first_round_players(event) if name not in absent]
        drafted = {player.name for player in event.players if player.pod and event.settings.decks == "draft"}
        wanting.sort(key=lambda name: name not in drafted)
        beyond = set(wanting if len(wanting) > capacity and has_begun(event) else wanting[capacity:])
        waiting = [player.name for player in unseen if player.name in beyond and player.joined is None]
    ends = {p.name: last_round.get(p.name, 0) for p in event.players if p.disqualified}
    ends |= dict.fromkeys(left_out + waiting, 0)
    players = (
        replace(p, dropped_after=ends[p.name]) if p.name in ends and not p.left_before(ends[p.name] + 1) else p
        for p in event.players
    )
    return Attendance(replace(event, players=tuple(players)), tuple(left_out), tuple(waiting))


def is_to_be_paired(player: Player, number: int, swiss: bool = True) -> bool:
    """Whether a player is to be paired in this round. Only a Swiss round can be sat out."""
    return player.is_in(number) and not player.disqualified and not (swiss and number in player.sits_out)


def first_round_players(event: Event) -> list[str]:
    """List the players who are written in round 1 or would be in it, in list order."""
    written = set(event.rounds[0].players if event.rounds else ())
    swiss = event.settings.format == "swiss"
    return [player.name for player in event.players if player.name in written or is_to_be_paired(player, 1, swiss)]


def missing_from_last_round(event: Event) -> list[str]:
    """List the players who should be in the last round, a Swiss one, but are not written in it."""
    last = event.rounds[-1]
    written = set(last.players)
    return [
        player.name for player in event.players if player.name not in written and is_to_be_paired(player, last.number)
    ]


def in_no_round(event: Event) -> set[str]:
    """Find the players who are written in no round. There are none until round 1 is paired."""
    unseen = {player.name for player in event.players} if has_begun(event) else set()
    for round_ in event.rounds:
        if unseen:
            unseen.difference_update(round_.players)
    return unseen


def has_begun(event: Event) -> bool:
    """Whether round 1 is paired. Byes that were chosen ahead don't make it so."""
    return len(event.rounds) > 1 or any(round_.tables for round_ in event.rounds)
