"""Who is coming to an event that has not started, and whether there is room."""

from dataclasses import dataclass

from c8site.club.privacy import Published, Who
from c8site.names import sort_key
from c8site.rules.results import Results
from c8site.wording import counted


@dataclass(frozen=True, kw_only=True)
class Entrants:
    coming: list[Who]  # once check-in has begun, those who are here
    not_checked_in: list[Who]
    waiting: list[Who]  # in their order
    check_in: bool


def entrants(event: Published) -> Entrants:
    results = event.results
    coming = [name for name, player in results.players.items() if not player.left_before(1)]
    return Entrants(
        coming=[event.who[name] for name in sorted(coming, key=sort_key)],
        not_checked_in=[event.who[name] for name in sorted(results.left_out, key=sort_key)],
        waiting=[event.who[name] for name in results.waiting_list],
        check_in=any(player.checked_in for player in results.event.players),
    )


def head_count(results: Results) -> int:
    """Those who have a place. Until the start, that includes anyone who has yet to check in."""
    taking_part = sum(not player.left_before(1) for player in results.players.values())
    if results.rounds:
        return taking_part
    expected = taking_part + len(results.left_out)
    return max(taking_part, min(expected, results.settings.capacity or expected))


def places_in_words(results: Results) -> str:
    capacity, left, waiting = results.settings.capacity, results.places_left, len(results.waiting_list)
    if results.rounds or not capacity:
        return ""
    if left:
        return f"{left} of {counted(capacity, 'place')} left"
    return f"All {capacity} places are taken" + (f", with {waiting} on the waiting list" if waiting else "")
