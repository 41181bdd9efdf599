"""Changing a site's own settings in c8site.yaml, as carefully as an event's."""

from hashlib import sha256
from pathlib import Path

from c8site.club.folder import SETTINGS_FILE
from c8site.club.settings import PICTURES, read_site_settings
from c8site.editing.typed import Typed, field
from c8site.formats.yaml.edit import set_top_keys
from c8site.names import clean
from c8site.problems import Place, Problems, Refused, refuse
from c8site.storage import atomic_write, display_path, exclusive, read_bytes
from c8site.wording import listed


def change_site(root: Path, typed: Typed) -> None:
    """An empty text brings back the default. A refusal's place is the field at fault."""
    path = root / SETTINGS_FILE
    with exclusive(path):
        data = before = read_bytes(path) if path.exists() else b""
        had = _errors(path, data)
        for key, text in typed.items():
            data = set_top_keys(data, Place(display_path(path)), {key: clean(text) or None})
            if added := [p for p in _errors(path, data) if p.message not in {old.message for old in had}]:
                raise Refused(problem._replace(place=field(key)) for problem in added)
        if data != before:
            atomic_write(path, data, replacing=before if path.exists() else None)


def _errors(path: Path, data: bytes) -> Problems:
    read_site_settings(path, problems := Problems(), data)
    return Problems(problem for problem in problems if problem.severity == "error")


def set_logo(root: Path, name: str, data: bytes) -> None:
    """The picture goes beside c8site.yaml. An earlier one stays, so it takes another name if need be."""
    ending = Path(name).suffix.lower()
    if ending not in PICTURES or not data:
        raise refuse(field("logo"), "bad-value", f"this is not a picture. Choose a {listed(PICTURES, 'or')} file.")
    path = root / f"logo{ending}"
    if path.exists() and read_bytes(path) != data:
        path = root / f"logo-{sha256(data).hexdigest()[:8]}{ending}"
    is_new = not path.exists()
    atomic_write(path, data)
    try:
        change_site(root, {"logo": path.name})
    except Refused:
        if is_new:
            path.unlink()
        raise
