"""An event as the phones know it. Real names are used to look things up, and only public ones are shown."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from c8site.model import Event, Player
from c8site.render.event import EventView
from c8site.render.rounds import PlayerSeat
from c8site.render.site import Site
from c8site.render.standings import StandingRow
from c8site.room.follow import OpenTable, open_tables


@dataclass(frozen=True)
class Floor:
    now: Site
    event: Event  # the private one, as it last was without errors
    view: EventView  # the public one

    @cached_property
    def players(self) -> dict[str, Player]:
        return {player.name: player for player in self.event.players}

    @cached_property
    def shown(self) -> dict[str, str]:
        """Public names, by real ones."""
        return {name: self.now.frame.club.redactor.name(name) for name in self.players}

    @cached_property
    def tables(self) -> dict[str, OpenTable]:
        """Those still out, by the real names of their players."""
        return {name: table for table in open_tables(self.event).values() for name in table.match.table.players}

    @cached_property
    def placings(self) -> dict[str, PlayerSeat]:
        return {placing.who.name: placing for placing in self.view.seats}

    @cached_property
    def rows(self) -> dict[str, StandingRow]:
        """Empty before there is a result to rank by."""
        has_result = any(match.over for played in self.view.results.rounds for match in played.matches)
        return {row.who.name: row for row in self.view.standings} if has_result else {}


@lru_cache(maxsize=8)
def floor_of(now: Site, slug: str) -> Floor | None:
    path = next((path for path, event in now.frame.club.published.items() if event.slug == slug), None)
    view = now.event(slug)
    if path is None or view is None:
        return None
    floor = Floor(now, now.frame.club.good[path].event, view)
    # A file whose names can't be published stays up as it was before, and then the two may not match.
    return floor if list(floor.shown.values()) == [player.name for player in view.results.event.players] else None
