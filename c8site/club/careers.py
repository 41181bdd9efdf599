"""What each person has played, across events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from c8site.club.privacy import PublicEvent
from c8site.rules.standings import PlayerRound, record_of


class CareerEntry(NamedTuple):
    """One player in one event."""

    event: PublicEvent
    name: str  # as that event spells it
    place: int | None  # None if they are not ranked
    lines: Sequence[PlayerRound]  # none if they were only listed
    record: tuple[int, int, int]

    @property
    def byes(self) -> int:
        return sum(line.result == "bye" for line in self.lines)

    @property
    def took_part(self) -> bool:
        """Whether they came and played, and were not only listed or absent."""
        results = self.event.results
        return results.placings_only or (bool(self.lines) and self.name not in results.only_forfeited)

    @property
    def has_place(self) -> bool:
        """Whether their place is their own. With placings only, it must be on record."""
        results = self.event.results
        return bool(results.players[self.name].final_place if results.placings_only else self.lines)

    @property
    def is_title(self) -> bool:
        return self.place == 1 and self.has_place and self.event.results.status == "finished"


@dataclass(slots=True)
class HeadToHead:
    """The tally of one player's matches against another. The four outcomes add up to `met`."""

    met: int = 0
    won: int = 0
    lost: int = 0
    drew: int = 0

    @property
    def neither(self) -> int:
        """The matches that neither won, because a third player took the table or somebody stayed away."""
        return self.met - self.won - self.lost - self.drew


def careers(events: Iterable[PublicEvent]) -> dict[str, list[CareerEntry]]:
    """Lists each person's entries, by their slug, in the order of the events."""
    found: dict[str, list[CareerEntry]] = {}
    for event in events:
        for row in event.results.every_row:
            lines = event.results.histories[row.player]
            entry = CareerEntry(event, row.player, row.rank if row.ranked else None, lines, record_of(lines))
            found.setdefault(event.who[row.player].slug, []).append(entry)
    return found


def head_to_head(career: Iterable[CareerEntry]) -> dict[str, HeadToHead]:
    """Tallies a player's matches against each opponent, by that opponent's slug."""
    found: dict[str, HeadToHead] = {}
    for entry in career:
        for line in entry.lines:
            for other in line.opponents:
                address = entry.event.who[other].slug
                tally = found.get(address) or found.setdefault(address, HeadToHead())
                tally.met += 1
                if line.result == "win":
                    tally.won += 1
                elif line.match and line.match.winner == other:
                    tally.lost += 1
                elif line.match and line.result == "draw" and other not in line.match.table.forfeits:
                    tally.drew += 1
    return found
