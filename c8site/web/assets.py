"""The style sheets and scripts of the app's own pages."""

from functools import cache
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, url_for

from c8site.club.folder import files_in
from c8site.render.theme import BUILT_IN
from c8site.storage import digest
from c8site.web.guard import open_to_all

# Windows takes these from its registry, where they are often wrong.
_TYPES = {
    ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".csv": "text/csv", ".ics": "text/calendar",
    ".txt": "text/plain", ".json": "application/json", ".xml": "application/xml", ".pdf": "application/pdf",
    ".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
    ".webp": "image/webp",
}  # fmt: skip

blueprint = Blueprint("assets", __name__)


def media_type(name: str) -> str:
    return _TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")


@cache
def _files() -> dict[str, bytes]:
    paths = (path for folder in ("assets", "desk", "room", "serve") for path in files_in(BUILT_IN / folder))
    return {path.relative_to(BUILT_IN).as_posix(): path.read_bytes() for path in paths if path.suffix != ".html"}


@cache
def _version(name: str) -> str:
    return digest(_files()[name])


def asset(name: str) -> str:
    """The address of a file in templates/, such as `room/phone.css`."""
    return url_for("assets.file", name=name, v=_version(name))


@blueprint.get("/_c8/files/<path:name>")
@open_to_all
def file(name: str) -> Response:
    if name not in _files():
        abort(404)
    return Response(_files()[name], mimetype=media_type(name), headers={"Cache-Control": "max-age=86400"})
