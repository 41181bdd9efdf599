"""An event of which only the final places are known: c8site's addition, for a club's old records."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from c8site.model import Event
from c8site.rules.attendance import Attendance
from c8site.rules.format import Format
from c8site.rules.standings import PlayerRound, Standing


def has_placings_only(event: Event) -> bool:
    """Whether an event is finished, has no round, and gives someone a place. In any other, `place` means nothing."""
    return event.settings.finished and not event.rounds and any(player.final_place for player in event.players)


class Placings(Format):
    """The format of an event that has final places and no rounds."""

    @cached_property
    def attendance(self) -> Attendance:
        """Everyone who is listed took part."""
        return Attendance(self.event)

    def rank(self, lines: Mapping[str, Sequence[PlayerRound]]) -> list[Standing]:
        """Rank by the given places. Those with none share the rank after all the others."""
        given = {player.name: player.final_place for player in self.event.players if player.final_place}
        rest = 1 + max(len(given), *given.values())
        rows = (row._replace(rank=given.get(row.player, rest)) for row in super().rank(lines))
        return sorted(rows, key=lambda row: row.rank)
