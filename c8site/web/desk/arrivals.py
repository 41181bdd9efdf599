"""The players that a form brings: one name, a pasted list, or an uploaded sign-up export."""

from flask import request

from c8site.editing.typed import field
from c8site.formats.signup import read_names
from c8site.model import Player
from c8site.problems import Problems, Refused, refuse


def pasted() -> list[Player]:
    """A name a line. A single line may have commas between them."""
    text = request.form.get("players", "").strip()
    return _read(text.encode(), "list.txt", "players") if text else []


def uploaded() -> list[Player]:
    file = request.files.get("upload")
    if not (file and file.filename):
        return []
    if players := _read(file.read(), file.filename, "upload"):
        return players
    raise refuse(field("upload"), "bad-value", 'no names were found in this file. Put "Name" above them.')


def _read(data: bytes, file: str, key: str) -> list[Player]:
    problems = Problems()
    try:
        names = read_names(data, file, problems)
    except Refused as refused:
        problems += refused.problems
    if problems.failed:
        raise Refused(problem._replace(place=field(key)) for problem in problems)
    return [Player(name.text, place=field(key)) for name in names]
