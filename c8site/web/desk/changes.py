"""What changed, when and from which device, and taking it back."""

from flask import request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing.history import MOST_KEPT
from c8site.web.context import current_site
from c8site.web.desk.frame import blueprint, draw_sending_tab, heading, page, sending_tab, session
from c8site.web.desk.refusals import attempt


@blueprint.get("/events/<slug>/changes")
def changes(slug: str) -> str:
    head = heading(slug)
    return page("changes", event=head, steps=session(slug).steps(MOST_KEPT) if current_site().event(slug).data else [])


@blueprint.post("/events/<slug>/undo")
def undo(slug: str) -> ResponseReturnValue:
    return attempt(
        lambda: session(slug).undo(request.form.get("step", 0, type=int)),
        lambda: draw_sending_tab(slug),
        url_for(sending_tab(), slug=slug, note="undone"),
    )
