"""The files of a new site folder."""

import os
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

from c8site.club.folder import SETTINGS_FILE, WORKFLOW
from c8site.publish.origin import Origin
from c8site.render.theme import BUILT_IN
from c8site.storage import STATE_FOLDER, cannot_write, create_file

IGNORED = (
    "/site/", f"/{STATE_FOLDER}/", "~$*", ".~lock.*", ".*.c8site-draft",
    ".DS_Store", "Thumbs.db", "/*.bat", "/*.command",
)  # fmt: skip
_PRIVATE = ("# These hold real names and stay on this computer.", "/events/", "/pages/", f"/{SETTINGS_FILE}")
GO_HOME = 'pushd "%~dp0"'  # unlike cd, it can enter a folder on a network share
_LAUNCHERS = {"Desk": "desk", "Serve": "serve --open", "Serve the room": "serve --open --host", "Pair": "pair"}


def start_site(root: Path, origin: Origin | None) -> list[str]:
    """Gives the files that were there already, which are left as they are."""
    return _create(root, starter_files(origin))


def start_bare_site(root: Path) -> None:
    """For a folder that no installed program or git will see: the settings, and a place for events."""
    _create(root, {SETTINGS_FILE: _text(SETTINGS_FILE).encode()})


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


def starter_files(origin: Origin | None) -> dict[str, bytes]:
    """With no origin the site is private: git ignores its events, and it has no workflow."""
    files = {
        SETTINGS_FILE: _text(SETTINGS_FILE),
        "README.md": _text("README.md") + _text("public.md" if origin else "private.md"),
        ".gitignore": "\n".join([*IGNORED, *(() if origin else _PRIVATE), ""]),
        **launchers(),
    }
    if origin:
        files[WORKFLOW] = _text("pages.yml").replace("REQUIREMENT", origin.requirement)
    return {name: content.encode() for name, content in files.items()} | (origin.files if origin else {})


def launchers() -> dict[str, str]:
    """They name this computer's Python, as a double click may not find c8site. That is why git ignores them."""
    files = {}
    for name, command in _LAUNCHERS.items():
        on_windows, on_a_mac = [f"c8site {command}"], [f"exec c8site {command}"]
        if sys.platform == "win32":
            python = f'"{sys.executable.replace("%", "%%")}"'
            on_windows = [f"if exist {python} ({python} -m c8site {command}) else (c8site {command})"]
        else:
            python = shlex.quote(sys.executable)
            on_a_mac = [f"[ -x {python} ] && exec {python} -m c8site {command}", *on_a_mac]
        files[f"{name}.bat"] = "\r\n".join(["@echo off", "chcp 65001 >nul", GO_HOME, *on_windows, "pause", ""])
        files[f"{name}.command"] = "\n".join(["#!/bin/sh", 'cd "$(dirname "$0")" || exit 1', *on_a_mac, ""])
    return files
