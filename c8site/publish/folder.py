"""Writing a site into a folder that may hold the last one.

Everything is rendered into a staging folder first, so a failure leaves the old site whole. A manifest says which files
are c8site's: no other file is ever replaced or removed.
"""

# ruff: noqa: PTH123

import contextlib
import os
import shutil
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from c8site.club.folder import MANIFEST, built_files, manifest_of
from c8site.problems import Place, refuse
from c8site.storage import cannot_write, digest, display_path, path_lock, retry_if_locked
from c8site.wording import listed

STAGING = ".c8site-staging"
_HARMLESS = {".gitkeep", ".git", ".gitignore", ".nojekyll", "CNAME", ".DS_Store", "Thumbs.db", "desktop.ini", STAGING}


class StagedFile(NamedTuple):
    """One file of the new site."""

    path: str
    draft: str  # where its contents wait; empty if the folder has them already
    replaces: bool  # the folder has other contents under this path


class Staging(NamedTuple):
    """Sets a site's files aside until all are made. Several processes can do so at once."""

    out: Path
    present: frozenset[str]  # the names at the top of the folder, in lower case

    def add(self, path: str, data: bytes) -> StagedFile:
        """Sets one file aside. Paths are plain text here, because pathlib took a tenth of a large build."""
        old = _read(f"{self.out}/{path}") if path.partition("/")[0].casefold() in self.present else None
        if old == data:
            return StagedFile(path, "", False)
        with open(draft := self.draft_of(path), "wb") as file:
            file.write(data)
        return StagedFile(path, draft, old is not None)

    def draft_of(self, path: str) -> str:
        return f"{self.out}/{STAGING}/{digest(os.fsencode(path))}"


def write_site(stage: Callable[[Staging], Iterable[StagedFile]], out: Path) -> int:
    """Has `stage` set every file of a site aside, and then moves them into `out`. Gives their number."""
    with path_lock(out):
        try:
            owned = _owned(out)
            existed, folder = out.exists(), out / STAGING
            shutil.rmtree(folder, ignore_errors=True)  # left by a build that was killed
            try:
                folder.mkdir(parents=True)
                staging = Staging(out, frozenset(path.name.casefold() for path in out.iterdir()))
                return _move_in(list(stage(staging)), staging, owned)
            finally:
                shutil.rmtree(folder, ignore_errors=True)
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


def _move_in(files: list[StagedFile], staging: Staging, owned: set[str]) -> int:
    out, folder, paths = staging.out, staging.out / STAGING, {file.path for file in files}
    drafts = {file.path: file.draft for file in files if file.draft}
    ours = {path.casefold(): path for path in owned}  # Windows and macOS take two cases for one name
    for path, draft, replaces in files:
        if replaces and path.casefold() not in ours:
            message = "c8site did not write this file, and would have to replace it. Move it away."
            raise refuse(Place(display_path(out / path)), "foreign-files", message)
        if not draft and ours.get(path.casefold(), path) != path:  # it is about to go under its old spelling
            drafts[path] = shutil.copyfile(f"{out}/{path}", staging.draft_of(path))

    # From here to the last line the manifest lists old and new files, so the next build can mend a killed one.
    for name, listing in (("both", owned | paths), ("new", paths)):
        (folder / name).write_bytes(manifest_of(listing))
    _move(folder / "both", out / MANIFEST)
    for path in sorted(owned - paths):
        _remove(out / path, out)
    for parent in {path.rpartition("/")[0] for path in drafts}:
        (out / parent).mkdir(parents=True, exist_ok=True)
    for path, draft in drafts.items():
        _move(draft, f"{out}/{path}")
    _move(folder / "new", out / MANIFEST)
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
