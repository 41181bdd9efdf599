"""Starts a site folder, and brings an older one up to this version of c8site."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from c8site.club.folder import SETTINGS_FILE
from c8site.problems import Place, Problems
from c8site.publish.workflow import Install, update_workflow, workflow_files
from c8site.render.theme import BUILT_IN
from c8site.storage import STATE_FOLDER, atomic_write, cannot_write, create_file, display_path, read_bytes

_IGNORED = (
    "/site/", f"/{STATE_FOLDER}/", "~$*", ".~lock.*", ".*.c8site-draft",
    ".DS_Store", "Thumbs.db", "/*.bat", "/*.command",
)  # fmt: skip
_PRIVATE = ("# These hold real names, so git must not take them.", "/events/", "/pages/", f"/{SETTINGS_FILE}")
_NAMES_A_PYTHON = re.compile(
    r'^\[ -x .+ \] && exec .+ -m c8site desk\n|^if exist ".+ -m c8site desk\) else \((c8site desk)\)$', re.M
)


def start_site(root: Path, install: Install | None = None) -> list[str]:
    """Writes a new site's files, and lists those that were there already, which are left as they are.

    With `install` the site is public: it has a workflow, and git takes its events.
    """
    texts = {
        SETTINGS_FILE: _text(SETTINGS_FILE),
        "README.md": _text("README.md") + _text("public.md" if install else "private.md"),
        ".gitignore": "\n".join([*_IGNORED, *(() if install else _PRIVATE), ""]),
        **_launchers(),
    }
    files = {name: text.encode() for name, text in texts.items()}
    return _create(root, files | (workflow_files(install) if install else {}))


def start_bare_site(root: Path) -> None:
    """Writes only the settings and the events folder, for a site that lives in a browser."""
    _create(root, {SETTINGS_FILE: _text(SETTINGS_FILE).encode()})


def update_site(root: Path, install: Install | None, problems: Problems) -> list[str]:
    """Updates the workflow, if there is one, the launchers and .gitignore, and says what it did."""
    try:
        workflow = list(update_workflow(root, install, problems)) if install else []
        return [*workflow, *_update_launchers(root, problems), *_update_gitignore(root)]
    except OSError as error:
        raise cannot_write(root, error) from None


def _create(root: Path, files: Mapping[str, bytes]) -> list[str]:
    kept = [name for name in files if os.path.lexists(root / name)]
    try:
        (root / "events").mkdir(parents=True, exist_ok=True)
        for name in (name for name in files if name not in kept):
            create_file(root / name, files[name])
            if name.endswith(".command"):
                (root / name).chmod(0o755)
    except OSError as error:
        raise cannot_write(root, error) from None
    return kept


def _text(name: str) -> str:
    return (BUILT_IN / "starter" / name).read_text("utf-8")


def _launchers() -> dict[str, str]:
    """Makes the two files that open the desk on a double click.

    They name this computer's Python, since a double click may not find c8site. That is why git ignores them.
    """
    on_windows, on_a_mac = "c8site desk", ["exec c8site desk"]
    if sys.platform == "win32":
        python = f'"{sys.executable.replace("%", "%%")}"'
        on_windows = f"if exist {python} ({python} -m c8site desk) else (c8site desk)"
    else:
        python = shlex.quote(sys.executable)
        on_a_mac.insert(0, f"[ -x {python} ] && exec {python} -m c8site desk")
    return {
        # Unlike cd, pushd can enter a folder on a network share.
        "Desk.bat": "\r\n".join(["@echo off", "chcp 65001 >nul", 'pushd "%~dp0"', on_windows, "pause", ""]),
        "Desk.command": "\n".join(["#!/bin/sh", 'cd "$(dirname "$0")" || exit 1', *on_a_mac, ""]),
    }


def _update_launchers(root: Path, problems: Problems) -> Iterator[str]:
    def on_any_computer(text: str) -> str:
        return _NAMES_A_PYTHON.sub(r"\1", text.replace("\r", ""))

    for name, new in _launchers().items():
        if (old := _read(root / name)) == new:
            continue
        if old and on_any_computer(old) != on_any_computer(new):
            message = "this has changes of your own, so it was left as it is."
            advice = "For a new one, delete it and update again."
            problems.warn(Place(display_path(root / name)), "not-updated", f"{message} {advice}")
            continue
        _write(root / name, new)
        if name.endswith(".command"):
            (root / name).chmod(0o755)
        yield f"{'Updated' if old else 'Added'} {name}"


def _update_gitignore(root: Path) -> Iterator[str]:
    old = _read(root / ".gitignore")
    # Only the lines for c8site's own files come back. The club may have taken the others out on purpose.
    if missing := [line for line in _IGNORED if (not old or "c8site" in line) and line not in old.splitlines()]:
        end = "\r\n" if "\r\n" in old else "\n"
        _write(root / ".gitignore", end.join([*old.splitlines(), *missing, ""]))
        yield f"Added {', '.join(missing)} to .gitignore"


def _read(path: Path) -> str:
    return read_bytes(path).decode("utf-8", "surrogateescape") if path.exists() else ""


def _write(path: Path, text: str) -> None:
    atomic_write(path, text.encode("utf-8", "surrogateescape"), replacing=read_bytes(path) if path.exists() else None)
