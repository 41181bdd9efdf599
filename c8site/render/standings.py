"""The standings as rows of a table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from c8site.club.privacy import Published, Who
from c8site.render.rivals import tie_breaks
from c8site.render.titles import exits_in_words
from c8site.render.why import signed
from c8site.rules.results import Results
from c8site.rules.standings import Figures, Standing, ranking_steps


@dataclass(slots=True, kw_only=True)
class Row:
    rank: int | str  # a dash for someone who is not ranked
    ranked: bool
    who: Who
    record: str
    figures: list[str]  # one for each step in use
    decisive: list[int]  # the columns of the tie-breaks that settle this rank
    tie_break: str  # the same in words, for a screen too narrow for the columns
    tags: str
    cut_line: bool  # it is drawn under this row


def standing_rows(event: Published, standings: Sequence[Standing], number: int) -> list[Row]:
    """The standings after round `number`."""
    results = event.results
    steps = ranking_steps(results.settings) if results.swiss else []
    tags, deciding = _Tags(results, number), tie_breaks(results, standings, number)
    if tags.losses is not None:  # among those who are still in, the unbeaten come first
        lost = tags.losses
        standings = sorted(standings, key=lambda row: (row.rank, row.rank == 1 and lost[row.player]))
    cut = set(results.cut.seeds) if results.cut and number >= len(results.swiss) > 0 else set()
    line = max((n for n, row in enumerate(standings) if row.player in cut and row.ranked), default=None)
    rows, places = [], [Figures._fields.index(step.key) for step in steps]
    for n, row in enumerate(standings):
        figures = [signed(row.figures[place]) for place in places]
        decisive, tie_break = [], ""
        if row.player in deciding:
            decisive = sorted(map(steps.index, deciding[row.player]))
            tie_break = ", ".join([f"{steps[column].label} {figures[column]}" for column in decisive])
        wins, losses, draws = row.record
        rows.append(
            Row(
                rank=row.rank if row.ranked else "–",
                ranked=row.ranked,
                who=event.who[row.player],
                record=f"{wins}–{losses}–{draws}",
                figures=figures,
                decisive=decisive,
                tie_break=tie_break,
                tags=", ".join(tags.of(row)) if row.ranked else "not ranked",
                cut_line=n == line and n + 1 < len(standings),
            )
        )
    return rows


class _Tags:
    """The few words under a name."""

    def __init__(self, results: Results, number: int) -> None:
        self.results, self.number = results, number
        self.knockout = knockout = results.knockout if number > len(results.swiss) else None
        self.seeds = set(knockout.seeds if knockout else ())
        self.where = exits_in_words(results) if knockout else {}
        self.tied = results.cut.tied if results.knockout and results.cut and number >= len(results.swiss) else []
        self.byes: dict[str, list[str]] = {}
        for played in results.swiss[:number]:
            for bye in played.round.byes:
                self.byes.setdefault(bye.player, []).append(f"bye in round {played.number}")
        self.losses: Counter[str] | None = None  # while a double elimination runs
        if knockout and knockout.double and (number < len(results.rounds) or results.status == "running"):
            self.losses = [*knockout.losses_before, knockout.losses][number + 1 - knockout.first_round]

    def of(self, row: Standing) -> list[str]:
        tags = [state] if (state := self._state(row.player)) else []
        if row.player in self.tied:
            tags.append("level on the cut line")
        return tags + self.byes.get(row.player, [])

    def _state(self, name: str) -> str:
        results, knockout, player = self.results, self.knockout, self.results.players[name]
        if knockout and name in self.where and knockout.exits[name].round <= self.number:
            if name in knockout.playing_for_third and self.number == len(results.rounds):
                if knockout.third_place and knockout.third_place.over:
                    return f"{'won' if name == knockout.third else 'lost'} the match for third"
                if results.status == "running":
                    return "plays for third"
            return f"out in {self.where[name]}"
        if player.left_before(self.number + 1):
            absence = results.absence(name, 1) if player.left_before(1) else None
            return absence if absence in ("not checked in", "waiting list") else "dropped"
        if self.losses is not None and name in self.seeds and player.is_in(self.number):
            return "one loss" if self.losses[name] else "unbeaten"
        return f"sits out round {self.number}" if self.number in player.sits_out and not knockout else ""
