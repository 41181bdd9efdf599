"""Saving to GitHub, which is publishing with no git. The token stays in this process's memory."""

from collections.abc import Iterator

from flask import current_app, g, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.folder import SETTINGS_FILE, ignores_events
from c8site.club.model import SiteSettings
from c8site.club.settings import read_site_settings
from c8site.editing.typed import field
from c8site.load import Loaded
from c8site.problems import Problems, Refused, column_letters, refuse
from c8site.publish import github_save
from c8site.publish.github import Connection, Repository, checked_token, repository_name
from c8site.render.theme import digest
from c8site.web import guard
from c8site.web.context import current_site
from c8site.web.desk.forms import attempt, plain, refusal
from c8site.web.desk.frame import blueprint, heading, page, session
from c8site.wording import counted, listed


def _connection() -> Connection:
    connection: Connection = current_app.extensions.setdefault("c8site.github", Connection())
    return connection


def _private(loaded: Loaded, settings: SiteSettings) -> Iterator[str]:
    """What the files hold that the site would never show."""
    players = loaded.event.players if loaded.event else ()
    if hidden := [player.name for player in players if player.shown_as]:
        yield f"“Shown as”: the real name of {listed(hidden, most=5)}."
    if avoiding := sum(bool(player.avoid) for player in players):
        yield f"“Avoid”: who is kept apart from whom, for {counted(avoiding, 'player')}."
    if any(player.disqualified for player in players):
        yield "“Disqualified”: why someone is not ranked."
    for problem in loaded.problems:
        if problem.code == "private-data":
            yield f"{problem.place.within}: {plain(problem._replace(advice=()))}"
    own = [
        f"column {column_letters(each.column)} {each.title} of {each.sheet}"
        if each.column
        else f"the sheet {each.sheet}"
        for each in (loaded.source.own if loaded.source else ())
    ]
    if own:
        yield f"Whatever you keep in {listed(own, most=12)}."
    if hidden := [person.name for person in settings.people if person.shown_as]:
        yield f"{SETTINGS_FILE}: the real name of {listed(hidden, most=5)}."
    if ignores_events(current_site().root):
        yield "This folder was set up to keep its events private."


def _sound_settings() -> SiteSettings:
    """With an error in them, the names to hide are not known, and the workflow would fail."""
    settings = read_site_settings(current_site().root / SETTINGS_FILE, problems := Problems())
    if problems.failed:
        raise Refused(problems)
    return settings


def _fingerprint(private: list[str]) -> str:
    return digest("\n".join(private).encode())


@blueprint.get("/events/<slug>/github")
def github(slug: str) -> str:
    site, head, refused = current_site(), heading(slug), refusal()
    loaded, settings, record = site.event(slug), site.settings(), github_save.Record(site.root)
    private, connection = list(_private(loaded, settings)), _connection()
    name = g.get("repository") or record.repository or next(reversed(connection.tokens), "")
    conflicts = [
        problem.place.file for problem in (refused.problems if refused else ()) if problem.code == "github-newer"
    ]
    return page(
        "github",
        event=head,
        files=[record.path_of(loaded.path), *github_save.companions(site.root, settings)],
        private=private,
        fingerprint=_fingerprint(private),
        repository=name,
        has_token=name in connection.tokens,
        may_type=guard.is_at_computer(),
        is_saved=record.has(loaded) and not refused,
        notes=connection.notes,
        conflict=next(iter(conflicts), ""),
    )


def _repository() -> Repository:
    tokens, typed = _connection().tokens, request.form.get("token", "")
    g.repository = name = repository_name(request.form.get("repository", ""), field("repository"))
    if typed or name not in tokens:
        if not guard.is_at_computer():
            message = "the room’s network is not encrypted, so a token is taken only at the desk’s own computer."
            raise refuse(field("token"), "github-token", message)
        tokens[name] = checked_token(typed, field("token"))
    return Repository(_connection(), name)


@blueprint.post("/events/<slug>/github")
def save_to_github(slug: str) -> ResponseReturnValue:
    def change() -> None:
        site, repository = current_site(), _repository()
        loaded, settings = site.event(slug), _sound_settings()
        if (private := list(_private(loaded, settings))) and request.form.get("public") != _fingerprint(private):
            raise refuse(field("public"), "private-data", "read what would become public, and tick this to agree.")
        record = github_save.Record(site.root)
        _connection().notes = github_save.save(repository, record, loaded, settings, site.events().values())

    return attempt(change, lambda: github(slug), url_for("desk.github", slug=slug))


@blueprint.post("/events/<slug>/github/take")
def take_from_github(slug: str) -> ResponseReturnValue:
    def change() -> None:
        github_save.take(_repository(), github_save.Record(current_site().root), session(slug))

    return attempt(change, lambda: github(slug), url_for("desk.round", slug=slug))


@blueprint.post("/events/<slug>/github/forget")
def forget_token(slug: str) -> ResponseReturnValue:
    return attempt(_connection().tokens.clear, lambda: github(slug), url_for("desk.github", slug=slug))
