"""The standings as the site shows them, under the players' real names."""

from c8site.render.event import organizers_view
from c8site.web.context import current_site
from c8site.web.desk.frame import blueprint, heading, page
from c8site.web.desk.next_step import next_step


@blueprint.get("/events/<slug>/standings")
def standings(slug: str) -> str:
    head, loaded = heading(slug), current_site().event(slug)
    view = organizers_view(loaded.results) if loaded.results and loaded.results.status != "upcoming" else None
    return page("standings", event=head, view=view, next=next_step(loaded))
