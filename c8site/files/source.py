"""An event file of any kind, read into a tree."""

from pathlib import Path

from c8site.files import limits
from c8site.files.tree import Fields
from c8site.problems import Place, Problems, refuse

YAML = (".yaml", ".yml")
EVENT_ENDINGS = (".xlsx", *YAML)
CONVERTIBLE = (".ods", ".xls", ".csv", ".tsv")


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML


def display_path(path: Path) -> str:
    """A path as messages give it: from the current folder if it is inside, and the same on every system."""
    try:
        return path.absolute().relative_to(Path.cwd()).as_posix()
    except (ValueError, OSError):
        return path.as_posix()


def read_bytes(path: Path) -> bytes:
    place, limit = Place(display_path(path)), limits.YAML_SIZE if is_yaml(path) else limits.WORKBOOK_SIZE
    if path.is_dir():
        raise refuse(place, "unreadable", "this is a folder. Name a file.")
    try:
        limit.check(path.stat().st_size, place)
        return path.read_bytes()
    except FileNotFoundError:
        raise refuse(place, "unreadable", "there is no such file. Check the name and the folder.") from None
    except OSError as error:
        message = (
            f"this file can't be read ({error.strerror}). Check its permissions, or close the program that has it."
        )
        raise refuse(place, "unreadable", message) from None


def read_tree(data: bytes, path: Path, problems: Problems) -> Fields:
    """Each reader is imported only when its kind of file turns up, which keeps start-up quick."""
    file = display_path(path)
    if is_yaml(path):
        from c8site.files.text import decode
        from c8site.files.yaml_reader import read_yaml

        return read_yaml(decode(data, Place(file), problems).text, file, problems)
    from c8site.files.workbook.grid import read_sheets
    from c8site.files.workbook.reader import read_workbook

    return read_workbook(read_sheets(data, file, problems), file, problems)


def require_ending(path: Path, endings: tuple[str, ...] = EVENT_ENDINGS) -> None:
    if path.suffix.lower() not in endings:
        advice = "Its name must end in .xlsx or .yaml."
        if path.suffix.lower() in CONVERTIBLE and path.exists():
            advice = (
                f'Make one from it: c8site convert "{display_path(path)}" "{display_path(path.with_suffix(".xlsx"))}"'
            )
        raise refuse(Place(display_path(path)), "wrong-ending", f"this is not an event file. {advice}")
