"""A draft's pods: who sits in which circle, and who is paired with whom. Both are c8site's rulings."""

from bisect import insort
from collections.abc import Collection, Mapping, Sequence
from itertools import count, filterfalse, islice
from typing import NamedTuple

from c8site.model import Event, Player
from c8site.rules.attendance import attendance, has_begun
from c8site.rules.decks import CIRCLE
from c8site.rules.lots import Lots

SMALLEST_POD = 4


class PodSeating(NamedTuple):
    """The players of one pod, as they sit for the draft."""

    pod: int
    seats: dict[int, str]  # clockwise


class PairingPool(NamedTuple):
    """Players who are paired among themselves in a Swiss round."""

    pods: tuple[int, ...]  # none outside the pod rounds; several when small ones were put together
    players: list[str]


def pod_count(players: int) -> int:
    return max(1, (players + CIRCLE // 2) // CIRCLE)


def pod_sizes(players: int) -> list[int]:
    """Size the pods as near to eight as they can be. Only the last may be odd, as an odd pod costs a bye a round."""
    pods, (pairs, odd) = pod_count(players), divmod(players, 2)
    sizes = [2 * (pairs // pods + (n < pairs % pods)) for n in range(pods)]
    return [*sizes[:-1], sizes[-1] + odd]


def pod_seatings(event: Event) -> list[PodSeating]:
    """Give the draft's recorded seats or, with none, a draw that a drop or an arrival may still change."""
    if any(player.pod for player in event.players):
        return _seated_pods(event, {player.name: player.pod for player in event.players if player.pod})
    expected = [player.name for player in attendance(event).event.players if player.is_in(1)]
    names = event.rounds[0].players if has_begun(event) else expected
    queue, pods = iter(Lots(event, "draft").shuffled(names)), pod_count(len(names))
    sizes = (len(names) // pods + (n < len(names) % pods) for n in range(pods))
    return [PodSeating(pod, dict(enumerate(islice(queue, size), 1))) for pod, size in enumerate(sizes, 1)]


def seat_draft(event: Event) -> dict[str, tuple[int, int]]:
    """Give the pod and seat of everyone who is in or has a pod. Nobody who is already seated moves."""
    now = event.rounds[-1].number if event.rounds else 1
    players = attendance(event).event.players
    here = [p for p in players if not p.disqualified and (p.is_in(now) or (has_begun(event) and p.is_in(now + 1)))]
    pod_of = {player.name: player.pod for player in players if player.pod}
    sizes = {pod: len(names) for pod, names in _by_pod(here).items()}
    queue = Lots(event, "draft").shuffled(player.name for player in here if not player.pod)[::-1]
    while queue:
        wanting = [pod for pod, size in sizes.items() if size % 2 or size < SMALLEST_POD]
        room_for_more = len(queue) >= SMALLEST_POD and pod_count(len(here)) > len(sizes)
        if wanting or (sizes and not room_for_more):
            pod = min(wanting or sizes, key=lambda pod: (sizes[pod], pod))
            pod_of[queue.pop()] = pod
            sizes[pod] += 1
        else:
            for pod, size in enumerate(pod_sizes(len(queue)), max(pod_of.values(), default=0) + 1):
                pod_of |= {queue.pop(): pod for _ in range(size)}
    return {name: (each.pod, seat) for each in _seated_pods(event, pod_of) for seat, name in each.seats.items()}


def _seated_pods(event: Event, pod_of: Mapping[str, int]) -> list[PodSeating]:
    """Seat each pod. Recorded seats stand, and anyone else, or a second claim, takes the first that is free."""
    pods: dict[int, dict[int, str]] = {pod: {} for pod in sorted(pod_of.values())}
    standing = []
    for player in event.players:
        if player.name not in pod_of:
            continue
        if not player.seat or pods[pod_of[player.name]].setdefault(player.seat, player.name) != player.name:
            standing.append(player.name)
    free = {pod: filterfalse(seats.__contains__, count(1)) for pod, seats in pods.items()}
    for name in Lots(event, "draft").shuffled(standing):
        pods[pod_of[name]][next(free[pod_of[name]])] = name
    return [PodSeating(pod, dict(sorted(seats.items()))) for pod, seats in pods.items()]


def _by_pod(players: Sequence[Player]) -> dict[int, list[str]]:
    pods: dict[int, list[str]] = {}
    for player in players:
        if player.pod:
            pods.setdefault(player.pod, []).append(player.name)
    return pods


def pairing_pools(event: Event, number: int, playing: Collection[str]) -> list[PairingPool]:
    """Those who are `playing` in a Swiss round, split by pod in the first `pod rounds` of a draft.

    Someone with no pod joins one that would have a bye, or else the smallest. Then a pod with fewer than four still
    in is put with the next smallest. Whoever sits out or has a chosen bye is still in.
    """
    still_in = [player for player in event.players if player.is_in(number) and not player.disqualified]
    in_pods = event.settings.decks == "draft" and number <= event.settings.pod_rounds
    pods = _by_pod(still_in) if in_pods else {}
    if not pods:
        return [PairingPool((), [player.name for player in still_in if player.name in playing])]
    odd = {pod for pod, names in pods.items() if sum(name in playing for name in names) % 2}
    for player in still_in:
        if not player.pod and player.name in playing:
            _, pod = min((len(pods[pod]), pod) for pod in odd or pods)
            pods[pod].append(player.name)
            odd ^= {pod}
    by_size = sorted((len(names), [pod]) for pod, names in pods.items())
    while len(by_size) > 1 and by_size[0][0] < SMALLEST_POD:
        (few, smallest), (more, other), *by_size = by_size
        insort(by_size, (few + more, sorted(smallest + other)))
    together = sorted(numbers for _, numbers in by_size)
    return [PairingPool(tuple(ns), [name for pod in ns for name in pods[pod] if name in playing]) for ns in together]
