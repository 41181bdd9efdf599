"""Bringing an older site folder up to this c8site. What the club has changed by hand stays."""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from c8site.club.folder import WORKFLOW
from c8site.problems import Place, Problems
from c8site.publish.origin import PACKED, Origin
from c8site.publish.starter import GO_HOME, IGNORED, launchers, starter_files
from c8site.storage import atomic_write, cannot_write, display_path, read_bytes

_SAMPLE, _SAMPLE_DIGEST = "events/sample.yaml", "0163d09495e4eb01"  # the made-up event with which 0.1.0 started a site
_ACTION = re.compile(r"(?<=uses: )(actions/[\w-]+)@v([0-9]+)(?:\.[0-9.]+)?\b")
_REQUIREMENT = re.compile(rf"""(pip install .*?)(["']?)(c8site ?@ ?[^\s"']+|(?:\./)?{PACKED}/c8site[^\s"']+)\2""")
_OWN_PYTHON = re.compile(
    r'^\[ -x .+ \] && exec .+ -m c8site (.+)\n(?=exec c8site \1$)|^if exist ".+ -m c8site (.+)\) else \((c8site \2)\)$',
    re.M,
)


def update_site(root: Path, origin: Origin | None, problems: Problems) -> list[str]:
    """Says what it did. `origin` is for the workflow, if the site has one."""
    try:
        workflow = list(_workflow(root, origin, problems)) if origin else []
        return [*workflow, *_launchers(root, problems), *_ignored(root), *_sample(root)]
    except OSError as error:
        raise cannot_write(root, error) from None


def _read(path: Path) -> str:
    return read_bytes(path).decode("utf-8", "surrogateescape") if path.exists() else ""


def _write(path: Path, text: str) -> None:
    atomic_write(path, text.encode("utf-8", "surrogateescape"), replacing=read_bytes(path) if path.exists() else None)


def _workflow(root: Path, origin: Origin, problems: Problems) -> Iterator[str]:
    """Only the versions of c8site and of GitHub's actions change."""
    path, current = root / WORKFLOW, dict(_ACTION.findall(starter_files(origin)[WORKFLOW].decode()))
    old = _read(path)

    def newer(found: re.Match[str]) -> str:
        return f"{found[1]}@v{current[found[1]]}" if int(current.get(found[1], 0)) > int(found[2]) else found[0]

    new, installs = _REQUIREMENT.subn(lambda found: f'{found[1]}"{origin.requirement}"', _ACTION.sub(newer, old))
    if not installs:
        message = "no line here installs c8site as init writes it, so the site may be built by an older c8site."
        advice = 'Change that line yourself, or delete this file and run "c8site init".'
        problems.warn(Place(display_path(path)), "not-updated", f"{message} {advice}")
    for name, data in origin.files.items() if installs else ():
        if not (root / name).exists() or (root / name).read_bytes() != data:
            atomic_write(root / name, data)
            yield f"Packed this c8site into {name}"
    if new != old:
        _write(path, new)
        yield f"Updated the versions in {WORKFLOW}"
    for _, _, name in _REQUIREMENT.findall(old):
        packed = root / PACKED / name.rpartition("/")[2]
        if "@" not in name and packed.name not in new and packed.is_file():
            packed.unlink()
            yield f"Removed {PACKED}/{packed.name}"


def _launchers(root: Path, problems: Problems) -> Iterator[str]:
    def anywhere(text: str) -> str:
        """Without the part that names one computer's Python, and with 0.1.0's way into the folder as today's."""
        return _OWN_PYTHON.sub(r"\3", text.replace("\r", "").replace('cd /d "%~dp0"', GO_HOME))

    for name, new in launchers().items():
        if (old := _read(root / name)) == new:
            continue
        if old and anywhere(old) != anywhere(new):
            message = (
                "this has changes of your own, so it was left as it is. For a new one, delete it and update again."
            )
            problems.warn(Place(display_path(root / name)), "not-updated", message)
            continue
        _write(root / name, new)
        if name.endswith(".command"):
            (root / name).chmod(0o755)
        yield f"{'Updated' if old else 'Added'} {name}"


def _ignored(root: Path) -> Iterator[str]:
    old = _read(root / ".gitignore")
    # The rest of a starter's lines are the club's to take out.
    if missing := [line for line in IGNORED if (not old or "c8site" in line) and line not in old.splitlines()]:
        end = "\r\n" if "\r\n" in old else "\n"
        _write(root / ".gitignore", end.join([*old.splitlines(), *missing, ""]))
        yield f"Added {', '.join(missing)} to .gitignore"


def _sample(root: Path) -> Iterator[str]:
    if sha256(_read(root / _SAMPLE).replace("\r", "").encode(errors="replace")).hexdigest()[:16] == _SAMPLE_DIGEST:
        (root / _SAMPLE).unlink()
        yield f"Removed the made-up {_SAMPLE}, which was never changed"
