"""The desk's screen for printing and projecting, and the downloads of the site and of the club's folder."""

import zipfile
from collections.abc import Iterable
from io import BytesIO
from urllib.parse import quote

from flask import Response, request, send_file
from flask.typing import ResponseReturnValue

from c8site.club.folder import files_in
from c8site.publish.build import site_files
from c8site.storage import read_shared
from c8site.web.desk.frame import blueprint, event_heading, render_page
from c8site.web.site import current_publisher, current_site

_NOT_THE_CLUBS = ("site", "venv")  # what c8site builds, and what a launcher installs


@blueprint.app_template_global()
def public_url(slug: str = "", file: str = "") -> str:
    return f"{request.script_root}/{f'events/{quote(slug)}/' if slug else ''}{file}"


@blueprint.get("/events/<slug>/share")
def share(slug: str) -> str:
    site = current_site()
    head, results = event_heading(slug), site.event(slug).results
    return render_page(
        "share",
        event=head,
        status=results.status if results else "",
        is_draft=bool(results and results.settings.decks == "draft"),
    )


def _zipped(files: Iterable[tuple[str, bytes]], name: str) -> Response:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files:
            archive.writestr(path, data)
    buffer.seek(0)
    return send_file(buffer, "application/zip", True, name)


@blueprint.get("/download/site.zip")
def download_site() -> ResponseReturnValue:
    return _zipped(site_files(current_site().root, current_publisher().status().site.address), "site.zip")


@blueprint.get("/download/folder.zip")
def download_folder() -> Response:
    root = current_site().root
    tops = sorted(top for top in root.iterdir() if top.name not in _NOT_THE_CLUBS and not top.name.startswith("."))
    paths = [path for top in (*tops, root / ".github", root / ".gitignore") for path in files_in(top) or [top]]
    own = (path for path in paths if path.is_file() and path.resolve().is_relative_to(root.resolve()))
    return _zipped(((path.relative_to(root).as_posix(), read_shared(path)) for path in own), "club.zip")
