"""The files of a new site folder."""

import shlex
import sys

from c8site.club.folder import WORKFLOW
from c8site.publish.origin import Origin
from c8site.render.theme import BUILT_IN

_IGNORED = ["/site/", "~$*", ".~lock.*", ".*.c8site-draft", ".DS_Store", "Thumbs.db", "/*.bat", "/*.command"]
_PRIVATE = ["# These hold real names and stay on this computer.", "/events/", "/pages/", "/c8site.yaml"]


def starter_files(origin: Origin | None) -> dict[str, bytes]:
    """With no origin the site is private: git ignores its events, and it has no workflow."""

    def text(name: str) -> str:
        return (BUILT_IN / "starter" / name).read_text("utf-8")

    files = {
        "c8site.yaml": text("c8site.yaml"),
        "events/sample.yaml": text("sample.yaml"),
        "README.md": text("README.md") + text("public.md" if origin else "private.md"),
        ".gitignore": "\n".join([*_IGNORED, *([] if origin else _PRIVATE), ""]),
        **_launchers("Serve", "serve --open"),
        **_launchers("Serve the room", "serve --open --host"),
        **_launchers("Pair", "pair"),
    }
    if origin:
        files[WORKFLOW] = text("pages.yml").replace("REQUIREMENT", origin.requirement)
    return {name: content.encode() for name, content in files.items()} | (origin.files if origin else {})


def _launchers(name: str, command: str) -> dict[str, str]:
    """They name this computer's Python, as a double click may not find c8site. That is why git ignores them."""
    windows = ["@echo off", "chcp 65001 >nul", 'cd /d "%~dp0"', f"c8site {command}", "pause", ""]
    mac = ["#!/bin/sh", 'cd "$(dirname "$0")" || exit 1', f"exec c8site {command}", ""]
    if sys.platform == "win32":
        python = f'"{sys.executable.replace("%", "%%")}"'
        windows[3] = f"if exist {python} ({python} -m c8site {command}) else (c8site {command})"
    else:
        python = shlex.quote(sys.executable)
        mac.insert(2, f"[ -x {python} ] && exec {python} -m c8site {command}")
    return {f"{name}.bat": "\r\n".join(windows), f"{name}.command": "\n".join(mac)}
