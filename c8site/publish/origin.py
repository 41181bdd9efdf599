"""Where a site's workflow gets c8site. It is on no package index, so its bare name could fetch a stranger's code."""

import base64
import hashlib
import io
import json
import re
import shutil
import subprocess
import zipfile
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from c8site import __version__
from c8site.club.folder import files_in
from c8site.problems import Place, refuse
from c8site.render.theme import BUILT_IN

PACKED = "vendor"
SOURCE = "c8site-source.zip"
_ADDRESS = re.compile(r"(git\+)?https?://[\w.:-]+/[\w./@%+~=&#?-]+")  # nothing that a shell or YAML would act on
_FIXED = re.compile(r"[0-9a-f]{40}|[-/@]v?[0-9]+\.[0-9]+")


class Origin(NamedTuple):
    requirement: str  # for pip
    files: dict[str, bytes]  # to keep in the site folder
    is_fixed: bool = True


def origin(given: str | None) -> Origin:
    if given is None:
        address = _installed_from()
        return Origin(f"c8site @ {address}", {}) if address else _packed(*_own_wheel())
    if _ADDRESS.fullmatch(given):
        is_repository = not given.startswith("git+") and re.search(r"\.git(@|$)", given)
        address = f"git+{given}" if is_repository else given
        return Origin(f"c8site @ {address}", {}, bool(_FIXED.search(urlsplit(given).path)))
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
        archive = [
            "git",
            "-C",
            folder,
            "archive",
            "--format=zip",
            "--prefix=c8site/",
            "--end-of-options",
            commit or "HEAD",
        ]
        if (done := subprocess.run(archive, capture_output=True)).returncode == 0:
            return _packed(SOURCE, done.stdout)
    message = "this is neither an https address without a password, nor c8site's wheel or source. Leave it out."
    raise refuse(Place("--from"), "bad-value", f"{message} Then this copy of c8site is used.")


def _packed(name: str, data: bytes) -> Origin:
    return Origin(f"./{PACKED}/{name}", {f"{PACKED}/{name}": data})


def _installed_from() -> str | None:
    """The address that pip recorded, if anyone can fetch this same version from it."""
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
    """A wheel of this very copy, which needs no network, no build tool, and no source that may be gone by now."""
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
