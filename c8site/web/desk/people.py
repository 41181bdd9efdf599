"""The desk's screens about the club's people: everyone, the possible doubles, and one person's page."""

import contextlib

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.directory import Member
from c8site.club.load import Club
from c8site.club.mentions import is_one_word
from c8site.editing import people as changes
from c8site.editing.site_change import SiteChange
from c8site.names import name_key
from c8site.problems import Refused, field_place, refuse
from c8site.web.desk.forms import attempt
from c8site.web.desk.frame import blueprint, change_club, forget_everything, render_club_page, render_page
from c8site.web.site import current_host, current_site

MOST_QUESTIONS = 30  # the others come as these are answered


def _one_word(member: Member) -> str:
    """A spelling of theirs that could be an ordinary word, if they have one."""
    return next(filter(is_one_word, member.spellings.values()), "")


@blueprint.get("/people")
def people() -> str:
    club = current_site().club()
    doubles = club.directory.doubles
    events = club.directory.events.values() if any(p.code == "was-hidden" for p in club.problems) else ()
    in_text = any(problem.code == "name-or-word" for problem in club.problems)
    return render_club_page(
        "people",
        directory=club.directory,
        doubles=doubles[:MOST_QUESTIONS],
        more=len(doubles[MOST_QUESTIONS:]),
        lapsed=[pair for pair in club.redactor.lapsed_names if club.directory.find(pair[0])],
        erased=sorted({p.name for e in events for p in e.players if club.redactor.is_erased(p.name, e)}),
        undecided=sorted(club.redactor.undecided) if in_text else [],
    )


@blueprint.post("/people")
def answer() -> ResponseReturnValue:
    """Takes the answer to a question about a double or a hidden name, from this screen or from check-in."""
    form, slug = request.form, request.form.get("event")
    name, other = form.get("name", ""), form.get("other", "")

    def plan(club: Club) -> SiteChange:
        match form.get("answer"):
            case "same":
                return changes.merge(club, name, [other])
            case "apart":
                return changes.mark_as_two_people(club, name, other)
            case "show":
                return changes.show(club, name)
            case said:
                return changes.hide(club, name, form.get("as", ""), said if said in ("replace", "keep") else "")

    then = url_for("desk.players", slug=slug) if slug else url_for("desk.people")
    return attempt(lambda: change_club(plan), people, then)


@blueprint.get("/person")
def person() -> ResponseReturnValue:
    directory = current_site().club().directory
    if (member := directory.find(request.args.get("name", ""))) is None:
        return redirect(url_for("desk.people")) if request.method == "GET" else people()
    return render_club_page("person", directory=directory, member=member, one_word=_one_word(member))


@blueprint.post("/person")
def change_person() -> ResponseReturnValue:
    name, form = request.args.get("name", ""), request.form

    def plan(club: Club) -> SiteChange:
        if "other" in form:
            return changes.merge(club, name, [club.directory.require(form["other"], field_place("other")).name])
        if "keep" in form:
            return changes.merge(club, form["keep"], [name])
        if "new name" in form:
            return changes.split_namesake(club, name, form["new name"], form.getlist("in"))
        if "show" in form:
            return changes.show(club, name)
        member = club.directory.require(name, field_place("as"))
        if _one_word(member) and not form.get("in text"):
            raise refuse(field_place("in text"), "name-or-word", "choose one of these.")
        return changes.hide(club, name, form.get("as", ""), form.get("in text", ""))

    return attempt(lambda: change_club(plan), person, url_for("desk.person", name=name))


def _to_erase(name: str) -> Member:
    from c8site.editing.erase import find_to_erase

    return find_to_erase(current_site().club(), name, field_place("former"))


@blueprint.post("/people/former")
def find_former() -> ResponseReturnValue:
    return attempt(lambda: url_for("desk.ask_to_erase", name=_to_erase(request.form.get("former", "")).name), people)


@blueprint.get("/person/erase")
def ask_to_erase() -> ResponseReturnValue:
    try:
        member = _to_erase(request.args.get("name", ""))
    except Refused:
        return redirect(url_for("desk.people")) if request.method == "GET" else people()
    return render_page("erase", member=member, one_word=_one_word(member), done=None)


@blueprint.post("/person/erase")
def erase() -> ResponseReturnValue:
    from c8site.editing.erase import Erasure, erase
    from c8site.publish.build import build_site

    site, done = current_site(), list[Erasure]()

    def change() -> None:
        name = request.args.get("name", "")
        if name_key(request.form.get("typed", "")) != name_key(name):
            raise refuse(field_place("typed"), "not-confirmed", "type their name as it stands above.")
        done.append(erase(site.root, name, request.form.get("in text", "")))
        forget_everything()
        for folder in () if current_host().in_browser else done[0].built_sites:
            with contextlib.suppress(Refused):  # the list of events says what is wrong
                build_site(site.root, folder)

    refused = attempt(change, ask_to_erase, url_for("desk.people"))
    return render_page("erase", done=done[0]) if done else refused
