"""A site folder: where it starts, and which of its files are events."""

import contextlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from c8site.formats.kinds import CONVERTIBLE, DELIMITED, EVENT_ENDINGS
from c8site.names import INVISIBLE, name_key
from c8site.problems import Place, Problem, Problems, Refused, refuse
from c8site.storage import display_path, read_bytes
from c8site.transaction import read_if_present, settle_cut_off_change

SETTINGS_FILE = "c8site.yaml"
OWN_FOLDERS = ("events", "pages", "templates")  # what a site is built from, and a backup holds
WORKFLOW = ".github/workflows/pages.yml"
MANIFEST = ".c8site-manifest"  # marks a built site, which has an events/ folder too
_SAME_TIME = 2  # seconds; files that were copied or checked out together are not newer than one another
_OTHER_WORKBOOKS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")
# What browsers, file managers and sync programs add to the name of a second file.
_COPY = re.compile(
    r"^copy of | ?\([0-9]{1,2}\)$|(?: -)? copy(?: [0-9]+| \([0-9]+\))?$| \([^()]*conflicted copy[^()]*\)$"
)


def enclosing_root(start: Path) -> Path | None:
    """The site folder that a folder is, or is inside, if any."""
    for folder in (start, *start.parents):
        if ((folder / SETTINGS_FILE).is_file() or (folder / "events").is_dir()) and not (folder / MANIFEST).exists():
            return folder
    return None


def find_root() -> Path:
    if root := enclosing_root(Path.cwd()):
        return root
    message = 'there is no "events" folder here. Go to your site folder, or start one with "c8site init".'
    raise refuse(Place(), "no-site", message)


def is_system_file(path: Path, folder: Path) -> bool:
    """Whether a file is a lock file, a hidden one, or something else that systems and editors leave lying about."""
    return any(part.startswith((".", "~", "__MACOSX")) for part in path.relative_to(folder).parts)


def files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if not is_system_file(path, folder) and path.is_file())
    return sorted(found, key=lambda path: path.as_posix())


def is_windows_device(stem: str) -> bool:
    """Whether Windows keeps this name for a device, so that no file or folder may have it."""
    return re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9]", stem.lower()) is not None


def event_slug(path: Path) -> str:
    """An event's name in addresses: its file's name without the ending."""
    return unicodedata.normalize("NFC", path.stem)  # macOS may spell an accent in two parts


def event_files(root: Path, problems: Problems) -> list[Path]:
    """Lists the events' files. One that can't be an event of this site gets a problem instead."""
    settle_cut_off_change(root)
    files = files_in(root / "events")
    slugs: dict[str, Path] = {}
    for path in (path for path in files if path.suffix.lower() in EVENT_ENDINGS):
        if INVISIBLE.search(path.stem) or any(c in path.stem for c in "\n\r\\") or path.stem.endswith((".", " ")):
            message = "this file's name has an invisible character, or ends in a dot or space. Rename it."
            problems.error(Place(display_path(path)), "bad-name", message)
        elif (first := slugs.setdefault(name_key(path.stem), path)) is not path:
            message = f"this event would have the same address as {display_path(first)}. Rename or remove one of them."
            problems.error(Place(display_path(path)), "same-slug", message)
    for path in files:
        hidden_ending = path.suffix.lower() == ".txt" and Path(path.stem).suffix.lower() in EVENT_ENDINGS
        if hidden_ending or (
            path.suffix.lower() in (*_OTHER_WORKBOOKS, *DELIMITED) and name_key(path.stem) not in slugs
        ):
            problems.append(_not_read(path, display_path(path), path.stat().st_mtime_ns))
    for stub in sorted([*(root / "events").rglob(".*.icloud"), *root.glob(f".{SETTINGS_FILE}.icloud")]):
        if (path := stub.with_name(stub.stem[1:])).suffix.lower() in EVENT_ENDINGS and not path.exists():
            message = "iCloud has taken this file off the computer, and the site would be wrong without it."
            problems.error(Place(display_path(path)), "file-not-read", message, "Choose Download Now for it in Finder.")
    return list(slugs.values())


def settings_copies(root: Path) -> list[Path]:
    """The files beside c8site.yaml that are named like it, as a cloud drive's copy is. They are not read."""
    named = (path for path in root.glob("*") if re.search(r"c8site.*\.ya?ml(\.txt)?$", path.name.lower()))
    return sorted(path for path in named if name_key(path.name) != SETTINGS_FILE and not is_system_file(path, root))


@lru_cache(maxsize=256)
def _not_read(path: Path, file: str, _saved_at: int) -> Problem:
    """Warns of a file among the events that is of a kind that is not read, and says what it looks like."""
    from c8site.importing.recognise import import_advice

    with contextlib.suppress(Refused):
        if path.suffix.lower() in CONVERTIBLE and (problem := import_advice(read_bytes(path), file, None, None)):
            return problem._replace(severity="warning")
    advice = "Take .txt off its name" if path.suffix.lower() == ".txt" else "Save it as .xlsx"
    return Problem(Place(file), "warning", "file-not-read", f"this file is not read. {advice} if it is an event.")


def warn_of_look_alike_files(events: Sequence[Path]) -> Problems:
    """Warns of files beside these events in which the organizer may have typed the latest results."""
    problems = Problems()
    for folder in dict.fromkeys(path.parent for path in events if path.is_file()):
        here = {name_key(path.stem): path for path in events if path.parent == folder and path.is_file()}
        for other in sorted(path for path in folder.iterdir() if not is_system_file(path, folder) and path.exists()):
            stem, ending, place = name_key(other.stem), other.suffix.lower(), Place(display_path(other))
            if (
                ending in _OTHER_WORKBOOKS
                and stem in here
                and other.stat().st_mtime > here[stem].stat().st_mtime + _SAME_TIME
            ):
                message = f"this file is newer than {here[stem].name}, and is not read. If it has the latest results"
                problems.warn(
                    place, "file-not-read", f"{message}, save it as .xlsx over that one. If not, move it away."
                )
            elif ending in EVENT_ENDINGS and (original := _COPY.sub("", stem)) != stem and original in here:
                message = f"this looks like a copy of {here[original].name}, and counts as a second event."
                problems.warn(place, "file-copy", f"{message} Keep the right one under that name, or rename this one.")
    return problems


def built_files(out: Path) -> set[str]:
    """The paths of the files that the last build wrote into this folder."""
    return manifest_paths(read_if_present(out / MANIFEST) or b"")


def manifest_paths(manifest: bytes) -> set[str]:
    return {line.rstrip("\r") for line in manifest.decode("utf-8", "surrogateescape").split("\n")} - {""}


def manifest_of(paths: Iterable[str]) -> bytes:
    return "".join(f"{path}\n" for path in sorted(paths)).encode("utf-8", "surrogateescape")


def git_ignores_events(root: Path) -> bool:
    """Whether the folder's .gitignore keeps events out of git, as `init --private` arranges."""
    path = root / ".gitignore"
    return path.is_file() and any(line.strip(b" /*") == b"events" for line in path.read_bytes().splitlines())


def has_workflow(root: Path | None) -> bool:
    return root is not None and (root / WORKFLOW).is_file()


def how_to_publish(root: Path | None) -> str:
    return f"To put the site online, {'commit and push' if has_workflow(root) else 'run c8site publish'}."
