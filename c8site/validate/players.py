"""Checks the players: facts that contradict each other or do nothing, and deck lists that break the author's rules."""

from collections import Counter
from collections.abc import Iterator, Sequence

from c8site.model import Card, Event, Player
from c8site.names import name_key
from c8site.problems import Place, Problems
from c8site.rules import decks
from c8site.rules.attendance import has_begun
from c8site.rules.schedule import format_of, planned_group_rounds
from c8site.wording import counted, listed, quoted


def check_players(event: Event, problems: Problems) -> None:
    for player in () if format_of(event).any_order else event.players:
        if player.dropped_after and player.dropped_after < player.first_round - 1:
            message = f"{player.name} joined in round {player.joined} but dropped after round {player.dropped_after}."
            problems.error(player.place_of("dropped after"), "contradiction", f"{message} Correct one of the two.")
    _check_shown_names(event, problems)
    _check_unused(event, problems)
    _check_sitting_out(event, problems)
    if event.settings.decks == "draft":
        _check_pods(event, problems)


def _check_shown_names(event: Event, problems: Problems) -> None:
    hidden = [player for player in event.players if player.shown_as]
    public = {name_key(player.name): player.name for player in event.players} if hidden else {}
    for player in hidden:
        place = player.place_of("shown as")
        if public.setdefault(name_key(player.shown_as), player.name) != player.name:
            message = f"{player.name} is shown as {quoted(player.shown_as)}, which another player here already uses."
            problems.error(place, "given-twice", f"{message} Choose another name.")
        if name_key(player.shown_as) == "bye":
            problems.error(place, "bad-name", 'nobody may be shown as "BYE". Choose another name.')


def _check_unused(event: Event, problems: Problems) -> None:
    """Warn of each key that does nothing in this event, at the first player who has it."""
    swiss, draft = event.settings.format == "swiss", event.settings.decks == "draft"
    for key, unused, advice in (
        ("sits out", not swiss, 'the Swiss format. Clear it, or fill in "dropped after" for someone who leaves'),
        ("avoid", not swiss, "the Swiss format. Clear it"),
        ("pod", not draft, 'a draft. Set "decks" to draft, or clear it'),
        ("seat", not draft, 'a draft. Set "decks" to draft, or clear it. A fixed table goes under "table"'),
    ):
        attribute = key.replace(" ", "_")
        if unused and (player := next((p for p in event.players if getattr(p, attribute)), None)):
            problems.warn(player.place_of(key), "not-used", f'"{key}" only works with {advice}.')


def _check_sitting_out(event: Event, problems: Problems) -> None:
    rounds = planned_group_rounds(event) if event.settings.format == "swiss" else 0
    if not rounds or not (event.settings.rounds or has_begun(event)):  # else more sign-ups may still add a round
        return
    for player in event.players:
        if beyond := [number for number in player.sits_out if number > rounds]:
            problems.warn(
                player.place_of("sits out"),
                "not-used",
                f"{player.name} sits out round {listed(beyond)}, but there are {counted(rounds, 'Swiss round')}. "
                'Enter the rounds with commas between them, or fill in "dropped after" if they leave.',
            )


def _check_pods(event: Event, problems: Problems) -> None:
    sizes = Counter(player.pod for player in event.players if player.pod)
    others = sorted(pod for pod, size in sizes.items() if size > 1)
    advice = f"Enter pod {listed(others, 'or')}" if others else "Give those who draft together the same number"
    taken: dict[tuple[int, int], Player] = {}
    for player in event.players:
        name, pod, seat = player.name, player.pod, player.seat
        if pod and sizes[pod] == 1:
            message = f"{name} is alone in pod {pod}, and a pod needs four players. {advice}, or clear it."
            problems.warn(player.place_of("pod"), "pod-of-one", message)
        if seat and not pod:
            problems.warn(player.place_of("seat"), "no-pod", f'{name} has seat {seat} but no pod. Fill in "pod".')
        elif pod and seat and (first := taken.setdefault((pod, seat), player)) is not player:
            message = f"{name} and {first.name} both have seat {seat} in pod {pod}. Give one of them a free seat."
            problems.warn(player.place_of("seat"), "given-twice", message)


def check_decks(event: Event, problems: Problems) -> None:
    """Warn of each fault in a deck or pool. No fault is an error, since the results still count."""
    draft = event.settings.decks == "draft"
    if not (draft or (event.settings.decks == "personal" and event.settings.constructed)):
        return
    known = decks.card_colors(event)
    for player in event.players:
        for place, message in _deck_faults(player, known, draft):
            problems.warn(place, "deck-list", message)


def _copies(cards: Sequence[Card]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for card in cards:
        copies[name_key(card.name)] += card.count
    return copies


def _deck_faults(player: Player, known: decks.Palette, draft: bool) -> Iterator[tuple[Place, str]]:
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
        elif not decks.fits_colors(colors, chosen, draft):
            yield card.place, f"{title} is {listed(colors)}, but {name}'s deck is {listed(chosen)}. Replace the card."
        if not draft and deck[key] > decks.MOST_COPIES:
            yield card.place, f"{name}'s deck has {deck[key]} of {title}. The most allowed is {decks.MOST_COPIES}."
        if draft and pool and deck[key] > pool[key]:
            yield card.place, f"{name}'s deck has {deck[key]} of {title}, but their pool has {pool[key]}. Check both."
