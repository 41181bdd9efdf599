"""The desk's standings, under the players' real names, and the form for an event of which only places are known."""

from flask import url_for
from flask.typing import ResponseReturnValue

from c8site.editing import actions
from c8site.model import Event
from c8site.names import sort_key
from c8site.render.event import organizers_view
from c8site.storage import digest
from c8site.web.desk import rounds
from c8site.web.desk.forms import Field, attempt, changed_fields, field_text, is_searched_for
from c8site.web.desk.frame import blueprint, event_heading, render_page, session
from c8site.web.desk.next_step import next_step
from c8site.web.site import current_site


@blueprint.get("/events/<slug>/standings")
def standings(slug: str) -> str:
    head, loaded = event_heading(slug), current_site().event(slug)
    view = organizers_view(loaded.results) if loaded.results and loaded.results.status != "upcoming" else None
    rows = [row for row in view.standings if is_searched_for([row.who.name])] if view else []
    return render_page("standings", event=head, view=view, rows=rows, next=next_step(loaded))


def _place_fields(event: Event) -> list[Field]:
    return [
        Field(name=f"place-{digest(p.name.encode())}", label=p.name, value=field_text(p, "final_place"), kind="number")
        for p in sorted(event.players, key=lambda player: sort_key(player.name))
    ]


@blueprint.get("/events/<slug>/placings")
def placings(slug: str) -> str:
    head, event = event_heading(slug), current_site().event(slug).event
    if event is None or event.rounds:
        return rounds.round(slug)
    return render_page("placings", event=head, fields=_place_fields(event))


@blueprint.post("/events/<slug>/placings")
def record_placings(slug: str) -> ResponseReturnValue:
    def record(event: Event) -> Event:
        fields = _place_fields(event)
        typed = changed_fields(fields)
        return actions.record_placings(event, {f.label: (f.name, typed[f.name]) for f in fields if f.name in typed})

    return attempt(lambda: session(slug).apply(record), lambda: placings(slug), url_for("desk.round", slug=slug))
