"""The Publish screen, the backup's clashes, and opening a club that exists. The work itself runs beside the desk."""

import datetime
import difflib
from collections.abc import Callable
from typing import NamedTuple

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.folder import has_workflow
from c8site.load import load
from c8site.problems import Problem, field_place, refuse
from c8site.publish.background import Publisher
from c8site.publish.club_files import is_event
from c8site.publish.private_data import tracked_private_data
from c8site.publish.publishing import WouldLose, checked_target, save_targets, suggested_name
from c8site.publish.remote import blob_sha
from c8site.publish.restore import require_no_events, restore_zip
from c8site.publish.status import pushes_to_git, record_published_by_hand
from c8site.publish.sync import ClashChoice, UnsettledFiles
from c8site.publish.three_way import Clash
from c8site.publish.tokens import NEW_CLASSIC_TOKEN, NEW_LIMITED_TOKEN, NEW_TOKEN, checked_token
from c8site.render import sentences
from c8site.render.comparison import compare
from c8site.render.frame import qr_code
from c8site.storage import digest
from c8site.transaction import read_if_present
from c8site.web import guard
from c8site.web.desk.forms import attempt
from c8site.web.desk.frame import blueprint, render_page
from c8site.web.site import current_publisher, current_site

_TOKEN_LINKS = {"new": NEW_TOKEN, "limited": NEW_LIMITED_TOKEN, "classic": NEW_CLASSIC_TOKEN}


class JobStatus(NamedTuple):
    """What the screens say about the job that is running, or about the last one."""

    version: str
    is_busy: bool
    text: str
    done: int
    total: int
    problems: list[Problem]
    has_token: bool
    typed: dict[str, str]

    def has(self, code: str) -> bool:
        return any(problem.code == code for problem in self.problems)


def _version(publisher: Publisher) -> str:
    status = publisher.status()
    return digest(repr((publisher.version(), publisher.progress, id(publisher.failure), status.unpublished)).encode())


def _job(*kinds: str) -> JobStatus:
    publisher = current_publisher()
    version, is_busy, progress, failure = _version(publisher), publisher.is_busy, publisher.progress, publisher.failure
    problems = list(failure.problems) if failure and not is_busy and publisher.kind in kinds else []
    connections, is_refused = publisher.connections, any(problem.code == "github-token" for problem in problems)
    has_token = guard.is_at_computer() and not is_refused and bool(connections.tokens.find(connections.github_names()))
    text, done, total = (progress.text, progress.done, progress.total) if progress else ("Starting", 0, 0)
    return JobStatus(version, is_busy, text, done, total, problems, has_token, publisher.typed)


def _clashes() -> list[Clash]:
    failure = current_publisher().failure
    return failure.clashes if isinstance(failure, UnsettledFiles) else []


@blueprint.app_template_filter()
def time_in_words(seconds: int) -> str:
    when = datetime.datetime.fromtimestamp(seconds)
    day = "today" if when.date() == datetime.date.today() else f"on {sentences.short_date(when.date())}"
    return f"{day} at {when:%H:%M}"


@blueprint.app_template_global()
def private_data_in_git() -> list[Problem]:
    """What a push of the club's own repository would give away, in the events that the desk has read."""
    site = current_site()
    return tracked_private_data(site.root, site.events_at_hand()[0].values())


@blueprint.get("/publish")
def publishing() -> str:
    site, publisher = current_site(), current_publisher()
    status, settings, job = publisher.status(fresh=True), site.settings(), _job("publish", "sync")
    address, failure = settings.url or status.site.address, publisher.failure
    return render_page(
        "publish",
        job=job,
        status=status,
        settings=settings,
        is_set_up=status.is_set_up,
        needs_token=bool(publisher.connections.github_names()) and not job.has_token,
        suggested=suggested_name(settings.title),
        keeps_up=publisher.keeps_up,
        is_due=publisher.is_due,
        address=address,
        qr_code=qr_code(address) if address and status.site.sent_at else "",
        live=failure.live if isinstance(failure, WouldLose) and job.problems else "",
        clashes=_clashes() if job.problems else [],
        has_workflow=has_workflow(site.root),
        token_links=_TOKEN_LINKS,
    )


@blueprint.get("/publish/version")
def publishing_version() -> dict[str, str]:
    return {"version": _version(current_publisher())}


def _start_job(
    start: Callable[[Publisher], object], screen: Callable[[], ResponseReturnValue] = publishing
) -> ResponseReturnValue:
    """Takes the token that the form has, if any, and starts a job."""
    if not guard.is_at_computer():
        abort(403, "Only the organizer’s own computer may publish, or enter the token.")
    publisher = current_publisher()

    def change() -> object:
        if typed := request.form.get("token", ""):
            publisher.connections.tokens.use(checked_token(typed, field_place("token")))
        return start(publisher)

    return attempt(change, screen, url_for(f"desk.{screen.__name__}"))


@blueprint.post("/publish")
def publish() -> ResponseReturnValue:
    def start(publisher: Publisher) -> str | None:
        publisher.typed = {}
        if "sync" in request.form:
            publisher.sync()
        else:
            publisher.publish(request.form.get("live") or False)
        connections, back = publisher.connections, request.form.get("back", "")
        can_go = not (names := connections.github_names()) or connections.tokens.find(names)
        return back if can_go and back.startswith(url_for("desk.home")) else None

    return _start_job(start)


@blueprint.post("/publish/set-up")
def set_up_publishing() -> ResponseReturnValue:
    def start(publisher: Publisher) -> None:
        form, settings, root = request.form, current_site().settings(), publisher.root
        site = checked_target(form.get("site", ""), "site", root, now=settings.publish_to)
        if not (site or pushes_to_git(root)):
            raise refuse(field_place("site"), "bad-value", "give the site's repository a name.")
        backup = ""
        if form.get("back up"):
            backup = checked_target(form.get("backup", ""), "backup", root, now=settings.back_up_to)
            if not backup:
                raise refuse(field_place("backup"), "bad-value", "give the backup's repository a name.")
        publisher.set_keeps_up(bool(form.get("keep up")))
        publisher.typed = {key: form.get(key, "") for key in ("site", "back up", "backup")}
        publisher.set_up(site, backup, may_join=bool(form.get("join")))

    return _start_job(start)


@blueprint.post("/publish/renamed")
def follow_rename() -> ResponseReturnValue:
    def start(publisher: Publisher) -> None:
        settings, problems = current_site().settings(), publisher.failure.problems if publisher.failure else []
        renamed = dict(
            problem.suggestion for problem in problems if problem.code == "github-renamed" and problem.suggestion
        )
        now = {"publish to": settings.publish_to, "back up to": settings.back_up_to}
        save_targets(publisher.root, {key: renamed.get(target, target) for key, target in now.items()})
        publisher.again()

    return _start_job(start)


@blueprint.post("/publish/forget")
def forget_token() -> ResponseReturnValue:
    return _start_job(lambda publisher: publisher.connections.tokens.forget(publisher.connections.github_names()))


@blueprint.post("/publish/by-hand")
def published_by_hand() -> ResponseReturnValue:
    return attempt(lambda: record_published_by_hand(current_site().root), publishing, url_for("desk.publishing"))


@blueprint.get("/publish/clash")
def clash() -> ResponseReturnValue:
    found = next((each for each in _clashes() if each.mine.name == request.args.get("file")), None)
    if found is None:
        return redirect(url_for("desk.publishing"), 303)
    root = current_site().root
    mine, theirs = read_if_present(root / found.mine.name) or b"", found.their_data
    versions = ((found.mine.name, mine), (found.theirs.name, theirs))
    events = [event for name, data in versions if is_event(name) and (event := load(root / name, data).event)]
    comparison = compare(*events) if len(events) == 2 else None
    lines = [] if comparison else _differing_lines(mine, theirs)
    return render_page("clash", clash=found, seen=blob_sha(mine), comparison=comparison, lines=lines)


def _differing_lines(mine: bytes, theirs: bytes) -> list[tuple[str, str]]:
    """Each run of lines in which two texts differ, as each has it. There is none for a picture or a workbook."""
    if b"\0" in mine + theirs:
        return []
    one, other = (data.decode("utf-8-sig", "replace").splitlines()[:5000] for data in (mine, theirs))
    runs = (run for run in difflib.SequenceMatcher(None, one, other).get_opcodes() if run[0] != "equal")
    return [("\n".join(one[a:b]), "\n".join(other[c:d])) for _, a, b, c, d in runs]


@blueprint.post("/publish/clash")
def settle_clash() -> ResponseReturnValue:
    def start(publisher: Publisher) -> None:
        form = request.form
        seen = form.get("mine", ""), form.get("theirs", "")
        publisher.choices[form.get("file", "")] = ClashChoice("mine" if form.get("keep") == "mine" else "theirs", seen)
        publisher.again()

    return _start_job(start)


@blueprint.get("/open")
def open_club() -> ResponseReturnValue:
    job = _job("restore")
    if current_site().paths() and not job.is_busy:
        return redirect(url_for("desk.home"), 303)
    return render_page("open", job=job, token_links=_TOKEN_LINKS)


@blueprint.post("/open")
def restore_club() -> ResponseReturnValue:
    def start(publisher: Publisher) -> str | None:
        require_no_events(publisher.root)
        if (file := request.files.get("upload")) is not None:
            restore_zip(publisher.root, file.read(), field_place("upload"))
            return url_for("desk.home")
        if not (source := checked_target(request.form.get("backup", ""), "backup", publisher.root)):
            raise refuse(field_place("backup"), "bad-value", "name the backup's repository.")
        publisher.typed = {"backup": source}
        publisher.restore(source)
        return None

    return _start_job(start, open_club)
