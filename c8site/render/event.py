"""One event as the pages show it. Each part is worked out when a page first asks for it."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from c8site.club.people import slug
from c8site.club.privacy import PublicEvent, PublicName
from c8site.render import sentences
from c8site.render.data import event_data
from c8site.render.decks import DraftView, draft_view
from c8site.render.event_card import Entrants, EventCard, entrants, event_card
from c8site.render.league import Crosstable, League, league_of
from c8site.render.rounds import PlayerSeat, RoundView, round_view, seats_by_name, slip_boxes
from c8site.render.standings import StandingRow, standing_rows
from c8site.render.why import RankReason, explain_ranks, outlook_sentences
from c8site.rules.results import Results
from c8site.rules.schedule import round_minutes, terms_of
from c8site.rules.standings import Standing, Step
from c8site.storage import digest

EXTRA_TURNS = 6
_ATTENDANCE = attrgetter("name", "joined", "dropped_after", "checked_in", "sits_out", "pod", "seat", "brought_deck")


@dataclass(frozen=True, kw_only=True)
class ClockFace:
    """What a page needs in order to show a round's clock."""

    minutes: int
    round: int
    at_time: list[str]
    turns: int


class EventView:
    """One event for the templates, which know it as `view`."""

    def __init__(self, event: PublicEvent, show_next_round: bool = False) -> None:
        self.event, self.results, self._show_next_round = event, event.results, show_next_round
        self._after: dict[int, list[Standing]] = {}

    @cached_property
    def card(self) -> EventCard:
        return event_card(self.event)

    @cached_property
    def data(self) -> dict[str, bytes]:
        return event_data(self.results, self._show_next_round)

    @cached_property
    def version(self) -> str:
        """A digest that changes with whatever an open page of a running event shows."""
        facts = self.results.settings, self._show_next_round, list(map(_ATTENDANCE, self.results.event.players))
        return digest(b"".join([*self.data.values(), repr(facts).encode()]))

    @cached_property
    def format_in_words(self) -> list[str]:
        return sentences.format_in_words(self.results)

    @cached_property
    def entries(self) -> Entrants:
        return entrants(self.event)

    @property
    def entrants(self) -> list[PublicName]:
        """The players who have a place, in alphabetical order."""
        return self.entries.coming

    @cached_property
    def rounds(self) -> list[RoundView]:
        return [round_view(self.event, played) for played in self.results.rounds]

    @cached_property
    def current(self) -> RoundView | None:
        """The round that is being played or, if all its results are in, the latest of an event that is under way."""
        played = self.results.current
        return round_view(self.event, played) if played and self.results.status == "running" else None

    @cached_property
    def league(self) -> League | None:
        return league_of(self.results)

    @property
    def by_date(self) -> bool:
        """Whether this is a league under way whose rounds have due dates, so that nobody looks for a table."""
        return bool(self.league and self.league.under_way and self.results.settings.due_date(1))

    @cached_property
    def crosstables(self) -> list[Crosstable]:
        return self.league.crosstables(self.match_points) if self.league else []

    @cached_property
    def match_points(self) -> dict[str, int]:
        """Each player's match points in the group stage, best first."""
        return {row.player: row.figures.match_points for row in self.results.group_standings}

    @property
    def whose_figures(self) -> str:
        """Once a cut has begun, a sentence that says that it does not count in the figures."""
        is_cut = self.steps and self.results.knockout_rounds
        return f"The figures are those of {self.results.format.stage}." if is_cut else ""

    @cached_property
    def seats(self) -> list[PlayerSeat]:
        return seats_by_name(self.event, self.current) if self.current else []

    @cached_property
    def steps(self) -> list[Step]:
        return self.results.steps

    @cached_property
    def standings(self) -> list[StandingRow]:
        return standing_rows(self.event, self.results.standings, len(self.results.rounds))

    @cached_property
    def reasons(self) -> dict[str, RankReason]:
        """Why each player has their rank, by name."""
        return explain_ranks(self.results)

    @cached_property
    def _outlooks(self) -> dict[str, str]:
        return outlook_sentences(self.results)

    def outlook(self, name: str) -> str:
        """What this player needs for the top cut, or nothing if that is not the question now."""
        return self._outlooks.get(name, "")

    def ranks_after(self, number: int) -> list[Standing]:
        if number not in self._after:
            self._after[number] = self.results.standings_after(number)
        return self._after[number]

    def standings_after(self, number: int) -> list[StandingRow]:
        if number == len(self.results.rounds):
            return self.standings
        return standing_rows(self.event, self.ranks_after(number), number)

    @cached_property
    def draft(self) -> DraftView | None:
        return draft_view(self.event)

    @cached_property
    def slip_boxes(self) -> list[str]:
        return slip_boxes(self.results, self.current.number if self.current else 1)

    @cached_property
    def clock(self) -> ClockFace:
        number = self.current.number if self.current else len(self.results.rounds)
        terms = terms_of(self.results.event, max(1, number))
        return ClockFace(
            minutes=round_minutes(self.results.event, terms),
            round=number,
            at_time=sentences.time_up_sentences(terms),
            turns=0 if terms.knockout else EXTRA_TURNS,
        )


def organizers_view(results: Results) -> EventView:
    """Shows an event under its players' real names. It is for the desk, and must never reach a public page."""
    return EventView(PublicEvent("", results, {name: PublicName(name, slug(name)) for name in results.players}))
