"""The club's own files: those that its site is built from, and that a backup holds. Nothing else is ever restored."""

import contextlib
import re
import time
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path, PurePosixPath

from c8site.club.files import COARSE_SECONDS
from c8site.club.folder import OWN_FOLDERS, SETTINGS_FILE, files_in
from c8site.club.settings import PICTURES, SiteSettings, read_site_settings
from c8site.formats.kinds import EVENT_ENDINGS, read_tree
from c8site.names import name_key
from c8site.parse.tree import Fields, Text
from c8site.problems import Problems, Refused
from c8site.publish.remote import Listing, blob_sha
from c8site.storage import Stamp, file_stamp, read_shared

UNREADABLE = "unreadable"  # in place of a file's sha
_LITTER = ("thumbs.db", "desktop.ini")
# A part of a path that is empty, hidden, a lock file's or a way up, or that has a character which a system acts on.
_UNSAFE = re.compile(r"(^|/)([.~/]|__MACOSX|$)|[\x00-\x1f\\]|^[^/]*:")


def is_event(name: str) -> bool:
    return name.startswith("events/") and name.lower().endswith(EVENT_ENDINGS)


def is_club_file(name: str) -> bool:
    """Whether a path from the site's top is one of the club's files, the logo aside."""
    top, _, rest = name.partition("/")
    is_inside = name == SETTINGS_FILE or bool(top in OWN_FOLDERS and rest)
    return is_inside and not _UNSAFE.search(name) and PurePosixPath(name).name.lower() not in _LITTER


def may_be_logo(name: str) -> bool:
    return name.lower().endswith(PICTURES) and not _UNSAFE.search(name) and not name.lower().startswith("site/")


def logos_among(names: Iterable[str], settings: bytes) -> list[str]:
    """Finds among `names` the logo that these bytes of a c8site.yaml name."""
    with contextlib.suppress(Refused):
        top = read_tree(settings, SETTINGS_FILE, Problems())
        if isinstance(top, Fields) and isinstance(logo := top.values.get("logo"), Text):
            wanted = name_key(PurePosixPath(logo.text.replace("\\", "/")).as_posix())
            return [name for name in names if may_be_logo(name) and name_key(name) == wanted]
    return []


def readable_settings(root: Path) -> SiteSettings:
    """Reads what it can of a site's settings. Their problems are for the build to report."""
    return read_site_settings(root / SETTINGS_FILE, Problems())


def club_paths(root: Path, also: Iterable[str] = ()) -> dict[str, Path]:
    """Finds the club's files, by their names in a backup. `also` may name earlier logos."""
    logos = [readable_settings(root).logo, *also]
    paths = [path for folder in OWN_FOLDERS for path in files_in(root / folder)]
    named = {name: path for path in (root / SETTINGS_FILE, *paths) if is_club_file(name := backup_name_of(root, path))}
    named |= {name: root / name for name in logos if may_be_logo(name) and name not in named}
    return {name: path for name, path in named.items() if path.is_file()}


def backup_name_of(root: Path, path: Path) -> str:
    return unicodedata.normalize("NFC", path.relative_to(root).as_posix())  # macOS may spell an accent in two parts


def club_listing(root: Path, also: Iterable[str] = ()) -> Listing:
    return {name: sha_of(path) for name, path in club_paths(root, also).items()}


def sha_of(path: Path) -> str:
    """Gives a file's `blob_sha`. The file is read again only if it may have changed."""
    try:
        if (now := file_stamp(path)) and abs(time.time() - now[0] / 1e9) > COARSE_SECONDS:
            return _settled_sha(path, now)
        return blob_sha(read_shared(path))
    except OSError:  # it has just gone, or on Windows a program is in the middle of saving it
        return UNREADABLE


@lru_cache(maxsize=8192)
def _settled_sha(path: Path, _: Stamp) -> str:
    return blob_sha(read_shared(path))
