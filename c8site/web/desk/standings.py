"""The standings, under the players' real names."""

from dataclasses import dataclass
from typing import NamedTuple

from c8site.names import folded
from c8site.render import sentences
from c8site.rules.results import Results
from c8site.rules.standings import Standing, Step
from c8site.web.context import current_site
from c8site.web.desk.frame import blueprint, heading, page
from c8site.web.desk.next_step import next_step


class Row(NamedTuple):
    rank: int | None
    name: str
    words: str  # by which they are found
    record: str
    figures: list[int]
    in_cut: bool
    gone: str


@dataclass(frozen=True, kw_only=True)
class StandingsView:
    progress: str
    steps: list[Step]
    stage: str
    has_byes: bool
    rows: list[Row]


def _record(results: Results, row: Standing) -> str:
    """Of the Swiss rounds, as the figures are, or else of the knock-out."""
    if results.placings_only:
        return ""
    if results.group_stage:
        return "–".join(map(str, row.record))
    ends = [line.result for line in results.histories[row.player]]
    return f"{ends.count('win')}–{ends.count('loss') + ends.count('forfeit')}–{ends.count('draw')}"


def _gone(results: Results, row: Standing) -> str:
    if not row.ranked:
        return "not ranked"
    why = results.absence(row.player, len(results.rounds) + (results.status == "running"))
    is_news = why in ("dropped", "not checked in", "waiting list") or (why == "out" and results.status == "running")
    return why if why and is_news else ""


def _view(results: Results) -> StandingsView:
    steps, cut = results.steps, set(results.cut.seeds if results.cut and results.knockout else ())
    rows = [
        Row(
            rank=row.rank if row.ranked else None,
            name=row.player,
            words=folded(row.player),
            record=_record(results, row),
            figures=[step.of(row.figures) for step in steps],
            in_cut=row.player in cut,
            gone=_gone(results, row),
        )
        for row in results.standings
    ]
    return StandingsView(
        progress=sentences.progress(results),
        steps=steps,
        stage=results.format.stage,
        has_byes=not results.format.any_order,
        rows=rows,
    )


@blueprint.get("/events/<slug>/standings")
def standings(slug: str) -> str:
    head, loaded = heading(slug), current_site().event(slug)
    view = _view(loaded.results) if loaded.results and loaded.results.status != "upcoming" else None
    return page("standings", event=head, standings=view, next=next_step(loaded))
