"""The GitHub workflow of a site made with `init --public`: which c8site it installs, and how it is updated.

c8site is on no package index, so the workflow never asks for its bare name, which could fetch a stranger's code.
"""

import base64
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from c8site import __version__
from c8site.club.folder import WORKFLOW, files_in
from c8site.problems import Place, Problems, refuse
from c8site.render.theme import BUILT_IN
from c8site.storage import atomic_write, display_path, read_bytes

PACKED = "vendor"
SOURCE = "c8site-source.zip"
PINS = ".github/c8site-requirements.txt"
_ADDRESS = re.compile(r"(git\+)?https?://[\w.:-]+/[\w./@%+~=&#?-]+")  # nothing that a shell or YAML would act on
_FIXED = re.compile(r"[0-9a-f]{40}|[-/@]v?[0-9]+\.[0-9]+")
_ACTION = re.compile(r"(?<=uses: )(actions/[\w-]+)@v([0-9]+)(?:\.[0-9.]+)?\b")
_PYTHON = re.compile(r"""(?<=python-version: )["']?3\.[0-9]+["']?""")
_INSTALL = re.compile(
    rf"""(pip install .*?)(["']?)(c8site ?@ ?[^\s"']+|(?:\./)?{PACKED}/c8site[^\s"']+)\2"""
    rf"(?: --no-deps)?(?: -r {PINS})?"
)


class Install(NamedTuple):
    """How the workflow installs c8site."""

    requirement: str  # for pip
    files: dict[str, bytes]  # to keep in the site folder
    is_fixed: bool = True
    is_this_copy: bool = False

    @property
    def arguments(self) -> str:
        """What follows `pip install`. Another copy of c8site may need packages that this one can't list."""
        return f'"{self.requirement}"{" --no-deps" if self.is_this_copy else ""} -r {PINS}'


def workflow_files(install: Install) -> dict[str, bytes]:
    """Makes the workflow and the files that it installs from, by their paths in the site folder."""
    text = (BUILT_IN / "starter" / "pages.yml").read_text("utf-8").replace("REQUIREMENT", install.arguments)
    return {WORKFLOW: _with_this_python(text).encode(), PINS: _pins().encode(), **install.files}


def update_workflow(root: Path, install: Install, problems: Problems) -> Iterator[str]:
    """Brings the versions in a site's workflow up to date, and says what it did. The club's own changes stay."""
    path, files = root / WORKFLOW, workflow_files(install)
    current = dict(_ACTION.findall(files.pop(WORKFLOW).decode()))
    old = (data := read_bytes(path)).decode("utf-8", "surrogateescape")

    def newer(found: re.Match[str]) -> str:
        return f"{found[1]}@v{current[found[1]]}" if int(current.get(found[1], 0)) > int(found[2]) else found[0]

    new, installs = _INSTALL.subn(lambda found: found[1] + install.arguments, _ACTION.sub(newer, old))
    if installs:
        new = _with_this_python(new)
        for name, content in files.items():
            if not (root / name).exists() or (root / name).read_bytes() != content:
                atomic_write(root / name, content)
                yield f"Wrote {name}"
    else:
        message = "no line here installs c8site as init writes it, so the site may be built by an older c8site."
        advice = 'Change that line yourself, or delete this file and run "c8site init --public".'
        problems.warn(Place(display_path(path)), "not-updated", f"{message} {advice}")
    if new != old:
        atomic_write(path, new.encode("utf-8", "surrogateescape"), replacing=data)
        yield f"Updated the versions in {WORKFLOW}"
    for _, _, name in _INSTALL.findall(old):
        packed = root / PACKED / name.rpartition("/")[2]
        if "@" not in name and packed.name not in new and packed.is_file():
            packed.unlink()
            yield f"Removed {PACKED}/{packed.name}"


def _with_this_python(workflow: str) -> str:
    """Sets a workflow to this version of Python, the only one on which the pinned packages are known to work."""
    return _PYTHON.sub(f'"3.{sys.version_info.minor}"', workflow)


def _pins() -> str:
    """Lists every package that this copy of c8site needs, directly or not, at the version that is installed here."""
    versions: dict[str, str] = {}
    waiting = ["c8site"]
    while waiting:
        name = re.sub(r"[-_.]+", "-", waiting.pop()).lower()
        # A package that only another system needs is not installed here.
        if name not in versions and (package := next(iter(metadata.distributions(name=name)), None)):
            versions[name] = package.version.partition("+")[0]
            needs = (line for line in package.requires or () if not re.search(r";.*\bextra\b", line))
            waiting += [re.split(r"[^\w.-]", line)[0] for line in needs]
    lines = [f"{name}=={version}\n" for name, version in sorted(versions.items()) if name != "c8site"]
    return f'# The packages that the workflow installs. "c8site init --update" rewrites this file.\n{"".join(lines)}'


def install_from(given: str | None) -> Install:
    """Works out how the workflow installs c8site.

    `given` is what was typed after --from: an address, a wheel or c8site's source. None stands for this copy.
    """
    if given is None:
        address = _installed_from()
        install = Install(f"c8site @ {address}", {}) if address else _packed(*_own_wheel())
        return install._replace(is_this_copy=True)
    if _ADDRESS.fullmatch(given):
        is_repository = not given.startswith("git+") and re.search(r"\.git(@|$)", given)
        address = f"git+{given}" if is_repository else given
        return Install(f"c8site @ {address}", {}, bool(_FIXED.search(urlsplit(given).path)))
    path = Path(url2pathname(urlsplit(given).path) if given.startswith("file:") else given)
    if path.is_file() and re.fullmatch(r"c8site-[\w.+-]+\.(whl|tar\.gz)", path.name):
        return _packed(path.name, path.read_bytes())
    if zipfile.is_zipfile(path) and any(name.endswith("c8site/cli.py") for name in zipfile.ZipFile(path).namelist()):
        return _packed(SOURCE, path.read_bytes())
    if (path / "c8site" / "cli.py").is_file():
        files = [*files_in(path / "c8site"), *files_in(path / "templates"), path / "pyproject.toml", path / "README.md"]
        parts = {
            f"c8site/{file.relative_to(path).as_posix()}": file for file in files if "__pycache__" not in file.parts
        }
        return _packed(SOURCE, _zipped({name: file.read_bytes() for name, file in parts.items()}))
    if given.startswith("git+file:") and shutil.which("git"):
        folder, _, commit = url2pathname(urlsplit(given[4:]).path).partition("@")
        archive = ["archive", "--format=zip", "--prefix=c8site/", "--end-of-options", commit or "HEAD"]
        if (done := subprocess.run(["git", "-C", folder, *archive], capture_output=True)).returncode == 0:
            return _packed(SOURCE, done.stdout)
    message = "this is neither an https address without a password, nor c8site's wheel or source. Leave it out."
    raise refuse(Place(field="from"), "bad-value", f"{message} Then this copy of c8site is used.")


def _packed(name: str, data: bytes) -> Install:
    return Install(f"./{PACKED}/{name}", {f"{PACKED}/{name}": data})


def _installed_from() -> str | None:
    """Gives the address that pip installed this copy from, if anyone can fetch the same version there."""
    try:
        record = json.loads(metadata.distribution("c8site").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    url, extras = record.get("url", ""), [f"subdirectory={record['subdirectory']}"] if "subdirectory" in record else []
    if record.get("vcs_info", {}).get("vcs") == "git":
        url = f"git+{url}@{record['vcs_info']['commit_id']}"
    elif sha256 := record.get("archive_info", {}).get("hashes", {}).get("sha256"):
        extras.insert(0, f"sha256={sha256}")
    if not (_ADDRESS.fullmatch(url) and _FIXED.search(urlsplit(url).path)):
        return None
    return f"{url}#{'&'.join(extras)}" if extras else str(url)


def _own_wheel() -> tuple[str, bytes]:
    """Packs this very copy as a wheel, which needs no network, no build tool, and no source that may be gone."""
    package, info = Path(__file__).resolve().parent.parent, f"c8site-{__version__}.dist-info"
    files = {f"c8site/{path.relative_to(package).as_posix()}": path for path in files_in(package)}
    files |= {f"c8site/templates/{path.relative_to(BUILT_IN).as_posix()}": path for path in files_in(BUILT_IN)}
    parts = {name: path.read_bytes() for name, path in files.items() if "__pycache__" not in name}
    try:
        installed = metadata.distribution("c8site")
    except metadata.PackageNotFoundError:
        raise refuse(
            Place(), "bad-value", "this copy of c8site is not installed. Name its wheel with --from."
        ) from None
    for name in ("METADATA", "entry_points.txt"):
        parts[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    parts[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: c8site\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [
        f"{name},sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for name, data in parts.items()
    ]
    parts[f"{info}/RECORD"] = f"{''.join(record)}{info}/RECORD,,\n".encode()
    return f"c8site-{__version__}-py3-none-any.whl", _zipped(parts)


def _zipped(parts: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()
