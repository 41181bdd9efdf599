"""What this computer remembers about hidden names from one run to the next, in `.c8site/`.

A folder that can't be written to remembers nothing, and can still be built and served.
"""

import contextlib
import json
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from c8site import __version__
from c8site.names import name_key
from c8site.problems import Refused
from c8site.storage import STATE_FOLDER, atomic_write, digest, exclusive, read_bytes, state_folder

HIDDEN_NAMES = Path(STATE_FOLDER, "hidden-names.json")
_HARMLESS_FILES = Path(STATE_FOLDER, "hide-nobody.json")


def hidden_names(root: Path) -> dict[str, str]:
    """The names that were hidden in a build here, or by a file that has gone, each with what was shown instead."""
    names = _read(root / HIDDEN_NAMES)
    return {name: str(shown) for name, shown in names.items()} if isinstance(names, dict) else {}


def add_hidden_names(root: Path, hidden: Mapping[str, str]) -> None:
    if not hidden.items() <= hidden_names(root).items():
        with contextlib.suppress(OSError, Refused), exclusive(root / HIDDEN_NAMES):
            _write(root, HIDDEN_NAMES, {**hidden_names(root), **hidden})


def forget_hidden_names(root: Path, names: Iterable[str]) -> None:
    """Leave no trace of these names here, so that they may be shown, or because their owner is erased."""
    keys = set(map(name_key, names))
    with exclusive(root / HIDDEN_NAMES):
        before = hidden_names(root)
        if (kept := {name: shown for name, shown in before.items() if name_key(name) not in keys}) != before:
            _write(root, HIDDEN_NAMES, kept)


def harmless_files(root: Path) -> set[str]:
    """The digests of event files that were read without an error and hid no name."""
    digests = _read(root / _HARMLESS_FILES)
    return set(map(str, digests)) if isinstance(digests, list) else set()


def set_harmless_files(root: Path, contents: Iterable[bytes]) -> None:
    if (digests := set(map(_digest, contents))) != harmless_files(root):
        with contextlib.suppress(OSError, Refused), exclusive(root / _HARMLESS_FILES):
            _write(root, _HARMLESS_FILES, sorted(digests))


def is_among(path: Path, digests: Collection[str]) -> bool:
    try:
        return bool(digests) and _digest(read_bytes(path)) in digests
    except Refused:
        return False


def _digest(data: bytes) -> str:
    return digest(__version__.encode() + data)  # another version may read more from the same bytes


def _read(path: Path) -> object:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None


def _write(root: Path, name: Path, content: object) -> None:
    state_folder(root)
    atomic_write(root / name, json.dumps(content, ensure_ascii=False, indent=1).encode())
