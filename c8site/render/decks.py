"""A draft's seating, and the players' deck lists."""

from dataclasses import dataclass

from c8site.club.load import Published, Who
from c8site.rules import decks


@dataclass(frozen=True, kw_only=True)
class Draft:
    circles: list[list[Who]]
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
    who: Who
    colors: tuple[str, ...]
    cards: list[CardLine]


def draft_view(event: Published) -> Draft | None:
    """The seating matters until round 1 is over."""
    results = event.results
    if results.settings.decks != "draft" or any(played.over for played in results.rounds) or not results.players:
        return None
    circles = [[event.who[name] for name in circle] for circle in decks.draft_circles(results.event)]
    return Draft(circles=circles, cards=sum(map(len, circles)) * decks.POOL_SIZE)


def deck_lists(event: Published) -> list[DeckList]:
    results = event.results
    known, draft = decks.palette(results.event), results.settings.decks == "draft"
    return [
        DeckList(
            who=event.who[player.name],
            colors=tuple(decks.deck_colors(player, known, draft)),
            cards=[CardLine(name=c.name, count=c.count, colors=decks.colors_of(c, known)) for c in player.deck],
        )
        for row in results.standings
        if (player := results.players[row.player]).deck
    ]
