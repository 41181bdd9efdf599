"""Deck lists against the author's construction and draft rules. Every fault is a warning: the results still count."""

from collections import Counter
from collections.abc import Iterator, Sequence

from c8site.model import Card, Event, Player
from c8site.names import name_key
from c8site.problems import Place, Problems
from c8site.rules import decks
from c8site.wording import listed, quoted


def check_decks(event: Event, problems: Problems) -> None:
    draft = event.settings.decks == "draft"
    if not (draft or (event.settings.decks == "personal" and event.settings.constructed)):
        return
    known = decks.palette(event)
    for player in event.players:
        for place, message in _faults(player, known, draft):
            problems.warn(place, "deck-list", message)


def _copies(cards: Sequence[Card]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for card in cards:
        copies[name_key(card.name)] += card.count
    return copies


def _faults(player: Player, known: decks.Palette, draft: bool) -> Iterator[tuple[Place, str]]:
    name, deck, pool = player.name, _copies(player.deck), _copies(player.pool)
    if len(player.colors) > decks.MOST_COLORS:
        yield (
            player.place,
            f"{name} has chosen {listed(player.colors)}. A deck has {decks.MOST_COLORS} colours at most.",
        )
    if draft and pool and pool.total() != decks.POOL_SIZE:
        yield player.pool[0].place, f"{name}'s pool has {pool.total()} cards, not {decks.POOL_SIZE}. Check the list."
    if deck and deck.total() != decks.DECK_SIZE:
        yield player.deck[0].place, f"{name}'s deck has {deck.total()} cards, not {decks.DECK_SIZE}. Check the list."
    for card in player.deck + player.pool:
        if card.colors and set(card.colors) != set(first := known[name_key(card.name)]):
            yield card.place, f"{name}'s {quoted(card.name)} is {listed(card.colors)} here, but {listed(first)} above."
    chosen = decks.deck_colors(player, known, draft)
    for key, card in {name_key(card.name): card for card in player.deck if card.count}.items():
        colors, title = decks.colors_of(card, known), quoted(card.name)
        if not colors:
            yield card.place, f"{title} in {name}'s deck has no colours, so it can't be checked. Give them once."
        elif not decks.fits(colors, chosen, draft):
            yield card.place, f"{title} is {listed(colors)}, but {name}'s deck is {listed(chosen)}. Replace the card."
        if not draft and deck[key] > decks.MOST_COPIES:
            yield card.place, f"{name}'s deck has {deck[key]} of {title}. The most allowed is {decks.MOST_COPIES}."
        if draft and pool and deck[key] > pool[key]:
            yield card.place, f"{name}'s deck has {deck[key]} of {title}, but their pool has {pool[key]}. Check both."
