"""A draft's seating, and the players' deck lists."""

from dataclasses import dataclass

from c8site.club.privacy import PublicEvent, PublicName
from c8site.names import sort_key
from c8site.rules import decks
from c8site.rules.attendance import has_begun
from c8site.rules.pods import pod_seatings


@dataclass(frozen=True, kw_only=True)
class PodSeat:
    number: int
    who: PublicName
    empty: bool  # its player is not taking part after all


@dataclass(frozen=True, kw_only=True)
class DraftView:
    pods: dict[int, list[PodSeat]]
    unseated: list[PublicName]
    settled: bool  # else a drop or an arrival may still move anyone
    under_way: bool  # the seating matters until round 1 is over
    cards: int
    each: int = decks.POOL_SIZE
    pile: int = decks.PILE_SIZE
    passes: tuple[str, ...] = decks.PASSES


@dataclass(frozen=True, kw_only=True)
class CardLine:
    name: str
    count: int
    colors: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class DeckList:
    who: PublicName
    colors: tuple[str, ...]
    cards: list[CardLine]


def draft_view(event: PublicEvent) -> DraftView | None:
    results, players = event.results, event.results.players
    if results.settings.decks != "draft":
        return None
    pods = {
        circle.pod: [
            PodSeat(number=seat, who=event.who[name], empty=players[name].left_before(1))
            for seat, name in circle.seats.items()
        ]
        for circle in pod_seatings(results.event)
        if circle.seats
    }
    seated = {seat.who.name for seats in pods.values() for seat in seats if not seat.empty}
    standing = [name for name, player in players.items() if name not in seated and not player.left_before(1)]
    return DraftView(
        pods=pods,
        unseated=[event.who[name] for name in sorted(standing, key=sort_key)],
        settled=has_begun(results.event) or any(player.pod for player in players.values()),
        under_way=not any(played.over and played.paired for played in results.rounds),
        cards=len(seated) * decks.POOL_SIZE,
    )


def deck_lists(event: PublicEvent) -> list[DeckList]:
    results = event.results
    known, draft = decks.card_colors(results.event), results.settings.decks == "draft"
    return [
        DeckList(
            who=event.who[player.name],
            colors=tuple(decks.deck_colors(player, known, draft)),
            cards=[CardLine(name=c.name, count=c.count, colors=decks.colors_of(c, known)) for c in player.deck],
        )
        for row in results.standings
        if (player := results.players[row.player]).deck
    ]
