"""Reading the organizer's files, and writing them so that a crash, a full disk or a second command loses nothing."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from c8site.formats.kinds import CONVERTIBLE, EVENT_ENDINGS, is_yaml
from c8site.parse import limits
from c8site.problems import Place, Refused, refuse

PATIENCE = 120  # seconds to wait for another c8site command
RETRIES = 40
STATE_FOLDER = ".c8site"
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *[.]', re.IGNORECASE)
Stamp = tuple[int, ...]


def digest(data: bytes) -> str:
    """A short fingerprint of some bytes, which changes when they do."""
    return sha256(data).hexdigest()[:16]


def file_stamp(path: Path) -> Stamp:
    """A file's time, size and identity, which change when it does. It is empty if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ctime_ns, status.st_ino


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
        return read_shared(path)
    except FileNotFoundError:
        raise refuse(place, "unreadable", "there is no such file. Check the name and the folder.") from None
    except OSError as error:
        message = (
            f"this file can't be read ({error.strerror}). Check its permissions, or close the program that has it."
        )
        raise refuse(place, "unreadable", message) from None


def read_shared(path: Path) -> bytes:
    """Reads a file that another program may have open.

    Windows lets a workbook that Excel has open in OneDrive be read only by one who would share its deletion too.
    """
    if sys.platform != "win32":
        return path.read_bytes()
    import ctypes
    import msvcrt

    generic_read, share_all, open_existing = 0x8000_0000, 7, 3
    # Not _winapi.CreateFile, which in early releases of Python 3.11 and 3.12 finds no path with an accent in it.
    create = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    create.restype = ctypes.c_ssize_t
    if (handle := create(str(path), generic_read, share_all, None, open_existing, 0, None)) == -1:
        raise ctypes.WinError(ctypes.get_last_error())
    with os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY), "rb") as file:
        return file.read()


def require_ending(path: Path, endings: tuple[str, ...] = EVENT_ENDINGS) -> None:
    if path.suffix.lower() not in endings:
        advice = "Its name must end in .xlsx or .yaml."
        if path.suffix.lower() in CONVERTIBLE and path.exists():
            advice = (
                f'Make one from it: c8site convert "{display_path(path)}" "{display_path(path.with_suffix(".xlsx"))}"'
            )
        raise refuse(Place(display_path(path)), "wrong-ending", f"this is not an event file. {advice}")


def cannot_write(path: Path, error: OSError) -> Refused:
    advice = "Check that the disk has room, that you may write there, and that no program has it open."
    return refuse(
        Place(display_path(path)), "cannot-write", f"this can't be written ({error.strerror or error}). {advice}"
    )


def office_lock(path: Path) -> Path | None:
    """The file by which Excel or LibreOffice marks a workbook as open."""
    names = (f"~${path.name}", f".~lock.{path.name}#", f"~${path.name[1:]}", f"~${path.name[2:]}")
    for place in dict.fromkeys((path.parent, path.resolve().parent)):
        for name in names:  # older Office versions drop the first letters of a long name
            lock = place / name
            if os.path.lexists(lock) and (name in names[:2] or not (place / name[2:]).exists()):
                return lock
    return None


def require_closed(path: Path, advice: str = "Close it, and try again.") -> None:
    """Refuses to go on while a spreadsheet program has this workbook open."""
    if path.suffix.lower() == ".xlsx" and (lock := office_lock(path)):
        fault = "this workbook is open in a spreadsheet program, whose next save would undo the change."
        advice += f" If a crash left {lock.name} behind, delete that."
        raise refuse(Place(display_path(path)), "locked", fault, advice)


def state_folder(root: Path) -> Path:
    """Makes and gives `.c8site/`, this computer's own state for a site. It keeps itself out of git."""
    folder = root / STATE_FOLDER
    if not (folder / ".gitignore").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_bytes(b"*\n")
    return folder


@contextlib.contextmanager
def path_lock(path: Path) -> Iterator[None]:
    """Lets one command or request at a time have this path. The system releases the lock when its process ends."""
    import tempfile

    from filelock import FileLock, Timeout

    key = sha256(os.fsencode(f"{Path.home()}\n{os.path.normcase(path.resolve())}")).hexdigest()[:24]
    try:
        held = FileLock(Path(tempfile.gettempdir(), f"c8site-{key}.lock")).acquire(PATIENCE, poll_interval=0.01)
    except Timeout:
        message = "another c8site command is writing this. Let it finish."
        raise refuse(Place(display_path(path)), "busy", message) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    with held:
        yield


def create_file(path: Path, data: bytes) -> None:
    if sys.platform == "win32" and _NOT_ON_WINDOWS.search(path.name):  # a colon would start a hidden stream
        message = 'Windows allows no file of this name. Choose one without < > : " | ? *, and not CON, NUL or the like.'
        raise refuse(Place(display_path(path)), "bad-name", message)
    with path_lock(path):
        if os.path.lexists(path):
            message = "this file exists, and c8site never overwrites one. Choose another name."
            raise refuse(Place(display_path(path)), "exists", message)
        atomic_write(path, data)


def retry_if_locked(step: Callable[[], object]) -> None:
    """Tries a step again for two seconds while it is not permitted.

    On Windows a file can't be replaced or removed while an indexer or a virus scanner has it, for a moment.
    """
    for _ in range(RETRIES):
        with contextlib.suppress(PermissionError):
            step()
            return
        time.sleep(0.05)
    step()


def temporary_file_of(path: Path) -> Path:
    """The hidden file in which `atomic_write` prepares a file's next contents."""
    target = path.resolve()
    return target.with_name(f".{target.name[:100]}.c8site-draft")


def atomic_write(path: Path, data: bytes, *, replacing: bytes | None = None) -> None:
    """Writes all of `data` or nothing, and only while the file still holds `replacing`, if that is given.

    Where two might write one path at once, they hold `path_lock` around this.
    """
    place, target = Place(display_path(path)), path.resolve()
    draft = temporary_file_of(path)

    def replace() -> None:
        if replacing is not None and read_shared(target) != replacing:
            raise refuse(place, "busy", "this file changed just now, so it was left alone. Try again.")
        draft.replace(target)

    try:
        if replacing is not None and not os.access(target, os.W_OK):
            raise refuse(place, "cannot-write", "this file is read-only. Allow writing to it, and try again.")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if draft.read_bytes() != data:
            raise OSError("it read back differently")
        if replacing is not None:
            draft.chmod(target.stat().st_mode)
        retry_if_locked(replace)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
