"""Printing, projecting and publishing, and taking the files away."""

import zipfile
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple
from urllib.parse import quote

from flask import Response, request, send_file
from flask.typing import ResponseReturnValue

from c8site.club.folder import files_in
from c8site.club.settings import is_inside
from c8site.problems import Refused
from c8site.render.site import Site
from c8site.render.theme import Theme
from c8site.web.context import current_site
from c8site.web.desk.frame import blueprint, heading, page

_NOT_THE_CLUBS = ("site", "venv")  # what c8site builds, and what a launcher installs


class Sheet(NamedTuple):
    title: str
    about: str
    file: str


@blueprint.app_template_global()
def public_url(slug: str = "", file: str = "") -> str:
    return f"{request.script_root}/{f'events/{quote(slug)}/' if slug else ''}{file}"


@blueprint.get("/events/<slug>/share")
def share(slug: str) -> str:
    head, results = heading(slug), current_site().event(slug).results
    status = results.status if results else ""
    sheets = {
        Sheet("Pairings", "By name, for the wall.", "pairings.html"): status == "running",
        Sheet("Match slips", "One for each table.", "slips.html"): status in ("upcoming", "running"),
        Sheet("Standings", "With the tie-breakers.", "standings.html"): status in ("running", "finished"),
        Sheet("Poster", "The format, and a QR code.", "poster.html"): status in ("upcoming", "running"),
        Sheet("Draft seating", "Pods and seats.", "draft.html"): results
        and results.settings.decks == "draft"
        and status != "finished",
    }
    return page("share", event=head, status=status, sheets=[sheet for sheet, exists in sheets.items() if exists])


def _zipped(files: Iterable[tuple[str, bytes]], name: str) -> Response:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files:
            archive.writestr(path, data)
    buffer.seek(0)
    return send_file(buffer, "application/zip", True, name)


@blueprint.get("/download/site.zip")
def download_site() -> ResponseReturnValue:
    club = current_site().club()
    if club.problems.failed:
        raise Refused(problem for problem in club.problems if problem.severity == "error")
    return _zipped(Site(club, Theme(club.root)).pages(), "site.zip")


@blueprint.get("/download/folder.zip")
def download_folder() -> Response:
    root = current_site().root
    tops = sorted(top for top in root.iterdir() if top.name not in _NOT_THE_CLUBS and not top.name.startswith("."))
    paths = [path for top in (*tops, root / ".github", root / ".gitignore") for path in files_in(top) or [top]]
    own = (path for path in paths if path.is_file() and is_inside(path, root))
    return _zipped(((path.relative_to(root).as_posix(), path.read_bytes()) for path in own), "club.zip")
