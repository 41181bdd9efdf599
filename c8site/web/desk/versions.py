"""The desk's ways to bring in, compare, replace, rename and remove an event's file."""

import contextlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from c8site.club.copies import identity_of, is_same_event
from c8site.club.folder import OWN_FOLDERS, event_slug, files_in, settings_copies
from c8site.editing import events
from c8site.editing.create import as_new_file, slug_for_incoming_file
from c8site.editing.site_change import SiteChange
from c8site.formats.kinds import CONVERTIBLE, EVENT_ENDINGS
from c8site.formats.workbook.opening import read_sheets
from c8site.importing.plan import Choices, ImportPlan
from c8site.importing.recognise import plan_import
from c8site.load import Loaded, load
from c8site.names import clean, name_key
from c8site.problems import Problems, Refused, field_place, refuse
from c8site.render.comparison import compare
from c8site.storage import digest, read_bytes
from c8site.transaction import Write
from c8site.web.desk.events import home
from c8site.web.desk.forms import attempt
from c8site.web.desk.frame import blueprint, change_files, draw_sending_tab, memory, render_page
from c8site.web.desk.importing import start_import
from c8site.web.site import current_site


def _file_named(name: str) -> Path:
    """One of the club's files, by its path from the site's top. It need not be one that can be read."""
    site = current_site()
    paths = [path for folder in OWN_FOLDERS for path in files_in(site.root / folder)]
    paths += settings_copies(site.root)
    return next((path for path in paths if site.name_of(path) == name), None) or abort(404)


def _upload_key(upload: Loaded) -> str:
    return digest(upload.path.name.encode() + upload.data)


def _uploaded() -> tuple[str, bytes]:
    """The name and the bytes of the file that the form has sent."""
    file = request.files.get("upload")
    name = PureWindowsPath(file.filename or "" if file else "")
    if file is None or name.suffix.lower() not in (*EVENT_ENDINGS, *CONVERTIBLE):
        raise refuse(field_place("upload"), "wrong-ending", "choose a spreadsheet, a CSV file or a .yaml file.")
    return clean(name.name), file.read()


@contextlib.contextmanager
def _at_the_field() -> Iterator[None]:
    """Shows a file's errors beside the field in which it was chosen."""
    try:
        yield
    except Refused as refused:
        said = (p._replace(fault=f"{p.place.within}: {p.fault}") if p.place.within else p for p in refused.problems)
        raise Refused(problem._replace(place=field_place("upload")) for problem in said) from None


def _as_event(name: str, data: bytes) -> Loaded:
    """Reads an event's file. One that can be kept as it is may have errors, and any other becomes a workbook."""
    with _at_the_field():
        loaded = load(Path(name), data)
        if name.lower().endswith(EVENT_ENDINGS):
            loaded.require_event()
            return loaded
        event = loaded.require_valid().event
        return as_new_file(Path(name).with_suffix(".xlsx"), event, event.stated)


def _version_of(new: Loaded) -> Path | None:
    """The club's file that holds this event, or else has its file's name, or its name and date."""
    site, event = current_site(), new.require_event()
    own = identity_of(new.path, event)
    others = [identity for path in site.paths().values() if (identity := site.files.get(path).identity)]
    found = [other.path for other in others if is_same_event(own, other)]
    found += [path for slug, path in site.paths().items() if name_key(slug) == name_key(new.path.stem)]
    found += [other.path for other in others if (other.name, other.date) == (own.name, own.date)]
    return next(iter(found), None)


def _add(name: str, data: bytes) -> str:
    """Copies a file in as it is, under its own name where that will do. Gives the address of its screen."""
    site = current_site()
    stem = slug_for_incoming_file(Path(name).stem, site.public().club.redactor, site.paths())
    path = site.root / "events" / f"{stem}{Path(name).suffix.lower()}"
    change_files(lambda: SiteChange(f"Brought in {path.name}.", {path: Write(None, data)}))
    return _screen_of(event_slug(path))


def _screen_of(slug: str) -> str:
    return url_for("desk.file" if current_site().event(slug).problems else "desk.round", slug=slug)


def _ask_which(path: Path, upload: Loaded) -> str:
    """Gives the address of the screen that compares an upload with the club's file."""
    memory().uploads.append(upload)
    return url_for("desk.compare_versions", file=current_site().name_of(path), upload=_upload_key(upload))


@blueprint.post("/bring-in")
def bring_in() -> ResponseReturnValue:
    def take() -> str:
        name, data = _uploaded()
        problems = Problems()
        with _at_the_field():
            if plan := plan_import(data, name, Choices(), problems):
                return start_import(plan, problems)
        new = _as_event(name, data)
        return _ask_which(path, new) if (path := _version_of(new)) else _add(new.path.name, new.data)

    return attempt(take, home)


@blueprint.get("/import/file")
def import_file() -> ResponseReturnValue:
    """Opens the import's screen for a spreadsheet that was put among the events."""
    path, problems = _file_named(request.args.get("file", "")), Problems()

    def start() -> str:
        sheets = list(read_sheets(read_bytes(path), path.name, problems))
        return start_import(ImportPlan(path.name, sheets, Choices()), problems)

    return attempt(start, home)


@blueprint.post("/events/<slug>/replace")
def offer_replacement(slug: str) -> ResponseReturnValue:
    return attempt(
        lambda: _ask_which(current_site().event(slug).path, _as_event(*_uploaded())), lambda: draw_sending_tab(slug)
    )


def _two_versions() -> tuple[Loaded, Loaded]:
    """The club's file, and either its copy or the file that was brought in."""
    one = load(_file_named(request.args.get("file", "")))
    if "copy" in request.args:
        return one, load(_file_named(request.args["copy"]))
    uploads = {_upload_key(upload): upload for upload in list(memory().uploads)}
    if (upload := uploads.get(request.args.get("upload", ""))) is None:
        abort(404, "That file is no longer here. Bring it in again.")
    return one, upload


@blueprint.get("/versions")
def compare_versions() -> str:
    one, other = _two_versions()
    comparison, is_same = None, True
    if one.event and other.event:
        identities = identity_of(one.path, one.event), identity_of(other.path, other.event)
        is_same = is_same_event(*identities) or len({(each.name, each.date) for each in identities}) == 1
        comparison = compare(one.event, other.event)
    return render_page("versions", one=one, other=other, comparison=comparison, is_same=is_same, seen=_seen(one, other))


def _seen(one: Loaded, other: Loaded) -> str:
    return digest(one.data) + digest(other.data)


@blueprint.post("/versions")
def choose_version() -> ResponseReturnValue:
    def choose() -> str:
        (one, other), root, keep = _two_versions(), current_site().root, request.form.get("keep")
        if request.form.get("seen") != _seen(one, other):
            raise refuse(
                field_place("keep"), "stale", "one of the two has changed since they were compared. Look again."
            )
        if "copy" in request.args and keep == "both":
            change_files(lambda: events.rename_event(root, other.path, other.require_event().settings.name))
        elif "copy" in request.args:
            change_files(lambda: events.keep_one_copy(root, one.path, other.path, keep == "other"))
        elif keep == "both":
            return _add(other.path.name, other.data)
        elif keep == "other":
            change_files(lambda: events.replace_event(root, one.path, other.path.name, other.data))
        return url_for("desk.home")

    return attempt(choose, compare_versions)


@blueprint.post("/events/<slug>/rename")
def rename_event(slug: str) -> ResponseReturnValue:
    def rename() -> str:
        site, path = current_site(), current_site().event(slug).path
        change_files(lambda: events.rename_event(site.root, path, request.form.get("name", "")))
        return url_for("desk.home")

    return attempt(rename, lambda: draw_sending_tab(slug))


@blueprint.post("/remove")
def remove_file() -> ResponseReturnValue:
    path = _file_named(request.form.get("file", ""))
    return attempt(lambda: change_files(lambda: events.remove_event(current_site().root, path)), home, url_for(".home"))
