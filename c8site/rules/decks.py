"""Deck sizes and colours (guidelines: Types of events, and the author's articles on decks and drafts)."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from c8site.model import COLORS, Card, Event, Player
from c8site.names import name_key

DECK_SIZE = 30
MOST_COPIES = 3
MOST_COLORS = 2
PILE_SIZE = 14
PASSES = ("left", "right", "left")  # one for each pile
POOL_SIZE = PILE_SIZE * len(PASSES)
CIRCLE = 8  # the size that a pod aims at

Palette = Mapping[str, tuple[str, ...]]


def card_colors(event: Event) -> Palette:
    """Collect each card's colours, by its name's key. They need to be given only once in an event."""
    cards = [card for player in event.players for card in player.deck + player.pool if card.colors]
    return {name_key(card.name): card.colors for card in reversed(cards)}


def colors_of(card: Card, known: Palette) -> tuple[str, ...]:
    return card.colors or known.get(name_key(card.name), ())


def fits_colors(colors: Sequence[str], chosen: Sequence[str], draft: bool) -> bool:
    """Whether a card suits the chosen colours. A drafted one needs one of them, and a constructed one has no other."""
    return not colors or (any if draft else all)(color in chosen for color in colors)


def deck_colors(player: Player, known: Palette, draft: bool) -> tuple[str, ...]:
    """The colours that the player chose or, if they are left out, the one or two that fit most of the deck."""
    if player.colors:
        return player.colors
    cards = [(colors_of(card, known), card.count) for card in player.deck]
    used = [color for color in COLORS if any(color in colors for colors, _ in cards)]
    options = [chosen for size in range(1, MOST_COLORS + 1) for chosen in combinations(used, size)]
    return max(
        options, key=lambda chosen: sum(n for colors, n in cards if fits_colors(colors, chosen, draft)), default=()
    )
