"""Writing a site into a folder that may hold the last one.

Everything is rendered into a staging folder first, so a failure leaves the old site whole. A manifest says which files
are c8site's: no other file is ever replaced or removed.
"""

# ruff: noqa: PTH123

import contextlib
import os
import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from c8site.club.folder import MANIFEST, built_files
from c8site.problems import Place, refuse
from c8site.storage import cannot_write, display_path, exclusive, retry_if_locked
from c8site.wording import listed

STAGING = ".c8site-staging"
_HARMLESS = {".gitkeep", ".git", ".gitignore", ".nojekyll", "CNAME", ".DS_Store", "Thumbs.db", "desktop.ini", STAGING}


def write_site(pages: Iterable[tuple[str, bytes]], out: Path) -> int:
    """Writes these pages into `out`, and gives their number."""
    with exclusive(out):
        try:
            owned = _owned(out)
            existed, staging = out.exists(), out / STAGING
            shutil.rmtree(staging, ignore_errors=True)  # left by a build that was killed
            try:
                staging.mkdir(parents=True)
                return _write(pages, out, staging, owned)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
                if not existed:
                    with contextlib.suppress(OSError):
                        out.rmdir()  # only if nothing came of it
        except OSError as error:
            raise cannot_write(out, error) from None


def _owned(out: Path) -> set[str]:
    if (out / MANIFEST).is_file():
        return built_files(out)
    if out.exists() and (foreign := sorted({path.name for path in out.iterdir()} - _HARMLESS)):
        message = f"this folder holds files that c8site did not write ({listed(foreign, most=3)})."
        raise refuse(Place(display_path(out)), "foreign-files", f"{message} Build into an empty folder with --out.")
    return set()


def _write(pages: Iterable[tuple[str, bytes]], out: Path, staging: Path, owned: set[str]) -> int:
    """Stages the pages that differ, and then moves them in.

    Paths are plain text here, because pathlib took a tenth of a large build.
    """
    paths: set[str] = set()
    staged: dict[str, str] = {}
    ours = {path.casefold(): path for path in owned}  # Windows and macOS take two cases for one name
    present = {path.name.casefold() for path in out.iterdir()}
    for path, data in pages:
        paths.add(path)
        old = _read(f"{out}/{path}") if path.partition("/")[0].casefold() in present else None
        if old is not None and old != data and path.casefold() not in ours:
            message = "c8site did not write this file, and would have to replace it. Move it away."
            raise refuse(Place(display_path(out / path)), "foreign-files", message)
        if old != data or ours.get(path.casefold(), path) != path:
            staged[path] = f"{staging}/{len(paths)}"
            with open(staged[path], "wb") as file:
                file.write(data)

    # From here to the last line the manifest lists old and new files, so the next build can mend a killed one.
    for name, listing in (("both", owned | paths), ("new", paths)):
        (staging / name).write_bytes(
            "".join(f"{path}\n" for path in sorted(listing)).encode("utf-8", "surrogateescape")
        )
    _move(staging / "both", out / MANIFEST)
    for path in sorted(owned - paths):
        _remove(out / path, out)
    for folder in {path.rpartition("/")[0] for path in staged}:
        (out / folder).mkdir(parents=True, exist_ok=True)
    for path, draft in staged.items():
        _move(draft, f"{out}/{path}")
    _move(staging / "new", out / MANIFEST)
    return len(paths)


def _move(draft: Path | str, target: Path | str) -> None:
    retry_if_locked(partial(os.replace, draft, target))


def _read(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _remove(path: Path, out: Path) -> None:
    folder, top = path.parent.resolve(), out.resolve()
    if not folder.is_relative_to(top) or path.is_dir():  # an edited manifest must not reach outside
        return
    retry_if_locked(partial(path.unlink, missing_ok=True))
    with contextlib.suppress(OSError):
        while folder != top:
            if folder.exists():
                folder.rmdir()
            folder = folder.parent
