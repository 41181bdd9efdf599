"""The standings, under the players' real names."""

from typing import NamedTuple

from c8site.render import sentences
from c8site.rules.document import document
from c8site.rules.standings import STEPS
from c8site.web.context import current_site
from c8site.web.desk.frame import blueprint, heading, page
from c8site.web.desk.next_step import next_step


class Row(NamedTuple):
    rank: int | None
    name: str
    record: str
    figures: list[int]
    in_cut: bool


@blueprint.get("/events/<slug>/standings")
def standings(slug: str) -> str:
    head, loaded = heading(slug), current_site().event(slug)
    results = loaded.results
    if results is None or not results.rounds:
        return page("standings", event=head, rows=[], next=next_step(loaded))
    settings, cut = results.settings, set(results.cut.seeds if results.cut and results.knockout else ())
    shown = {"match_points": True, "game_points": settings.points}
    steps = [step for step in STEPS if results.swiss and shown.get(step.key, settings.tie_breakers)]
    rows = [
        Row(
            row["rank"] if row.get("ranked", True) else None,
            row["player"],
            f"{row['wins']}–{row['losses']}–{row['draws']}" if steps else "",
            [row[step.key] for step in steps],
            row["player"] in cut,
        )
        for row in document(results)["standings"]
    ]
    progress = sentences.progress(results)
    return page("standings", event=head, rows=rows, steps=steps, progress=progress, next=next_step(loaded))
