"""The lists of changes to an event and to the club, taking one back, and putting back what an older copy lost."""

from flask import request, url_for
from flask.typing import ResponseReturnValue

from c8site.editing import lost_results
from c8site.editing.history import MOST_KEPT
from c8site.editing.site_change import site_steps, undo_site_step
from c8site.web.desk.forms import attempt
from c8site.web.desk.frame import blueprint, draw_sending_tab, event_heading, render_page, sending_tab, session
from c8site.web.site import current_site

_WITH_UNDO = ("home", "people", "seasons", "site", "club_changes")  # the club's screens, to which Undo returns


@blueprint.get("/events/<slug>/changes")
def changes(slug: str) -> str:
    head = event_heading(slug)
    return render_page(
        "changes", event=head, steps=session(slug).steps(MOST_KEPT) if current_site().event(slug).data else []
    )


@blueprint.post("/events/<slug>/undo")
def undo(slug: str) -> ResponseReturnValue:
    return attempt(
        lambda: session(slug).undo(request.form.get("step", 0, type=int)),
        lambda: draw_sending_tab(slug),
        url_for(sending_tab(), slug=slug, note="undone"),
    )


@blueprint.post("/events/<slug>/lost-results")
def answer_lost(slug: str) -> ResponseReturnValue:
    """Puts back the results that an older copy overwrote, or leaves them out for good."""

    def change() -> None:
        if "discard" in request.form:
            lost_results.accept_as_it_is(current_site().event(slug))
        else:
            session(slug).put_back_lost()

    return attempt(change, lambda: draw_sending_tab(slug), url_for(sending_tab(), slug=slug))


@blueprint.get("/changes")
def club_changes() -> str:
    return render_page("club_changes", steps=site_steps(current_site().root))


@blueprint.post("/undo")
def undo_club_change() -> ResponseReturnValue:
    def undo() -> None:
        undo_site_step(current_site().root, request.form.get("step", 0, type=int))

    section = request.form.get("section", "")
    return attempt(undo, club_changes, url_for(f"desk.{section if section in _WITH_UNDO else 'home'}", note="undone"))
