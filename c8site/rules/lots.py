"""The seeded draw. Ruling: every random choice is a hash of the event's seed, so that anyone can repeat it."""

from collections.abc import Iterable
from hashlib import blake2b

from c8site.model import Event


class Lots:
    """Random lots for one purpose, such as round 2's seats, which the same seed always draws alike.

    A player's lot depends on their position in the list, so a corrected spelling or a `shown as` moves nobody.
    """

    def __init__(self, event: Event, purpose: str) -> None:
        self._prefix = f"{event.settings.seed}\n{purpose}\n".encode()
        self._position = {player.name: n for n, player in enumerate(event.players)}

    def number(self, n: int) -> int:
        return int.from_bytes(blake2b(b"%s%d" % (self._prefix, n), digest_size=8).digest())

    def of(self, name: str) -> int:
        return self.number(self._position[name])

    def shuffled(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=self.of)
