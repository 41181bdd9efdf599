"""The page's files, and the list by which the page checks them."""

import functools
import gzip
import hashlib
import io
import json
import re
import shutil
import tarfile
import zipfile
from pathlib import Path

from bundle import fetch
from c8site import __version__
from c8site.club.folder import files_in
from c8site.publish.github import API
from c8site.render.theme import BUILT_IN

LISTING = "files.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_UNUSED = re.compile(r"/(tests|__pycache__|sboms)/|-linux-gnu\.so$|-Italic.*\.ttf$|\.(pyi|c)$|/$")
_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)

Files = dict[str, bytes]


def app_files(github: str = API) -> Files:
    """`github` is the one other host that the page's Python may reach."""
    files = _runtime() | {"c8site.tgz": _packed(_c8site())}
    files |= {path.name: path.read_bytes() for path in files_in(BUILT_IN / "app")}
    files |= {name: (BUILT_IN / "assets" / name).read_bytes() for name in ("favicon.svg", "icon.png")}
    entries = {name: {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()} for name, data in files.items()}
    policy = f"default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' {github}"
    listing = {
        "version": __version__,
        "python": fetch.read_lock()["python"],
        "github": github,
        "policy": policy,
        "files": entries,
    }
    listing["build"] = hashlib.sha256(json.dumps(listing).encode()).hexdigest()[:16]
    return files | {LISTING: json.dumps(listing, indent=1).encode()}


def write_app(files: Files, out: Path) -> None:
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)
    for name, data in files.items():
        (out / name).write_bytes(data)


@functools.cache
def _runtime() -> Files:
    """The standard library is unpacked among the wheels, since Python keeps no bytecode for what is in a zip."""
    lock = fetch.read_lock()
    with tarfile.open(fetch.tarball("pyodide", lock)) as archive:
        package = {m.name.removeprefix("package/"): file.read() for m in archive if (file := archive.extractfile(m))}
    libraries = _unzipped(package["python_stdlib.zip"], "")
    for name in lock["wheels"]:
        libraries |= _unzipped(fetch.wheel(name, lock).read_bytes(), "site-packages/")
    no_packages = json.loads(package["pyodide-lock.json"]) | {"packages": {}}
    return {name: package[name] for name in _RUNTIME} | {
        "pyodide-lock.json": json.dumps(no_packages).encode(),
        "python_stdlib.zip": _EMPTY_ZIP,
        "libraries.tgz": _packed(libraries),
    }


def _c8site() -> Files:
    """The package and its templates, as pip would install them."""
    places = {"c8site": fetch.ROOT / "c8site", "c8site/templates": BUILT_IN}
    files = {
        f"{name}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for name, folder in places.items()
        for path in files_in(folder)
        if "__pycache__" not in path.parts
    }
    return {f"site-packages/{name}": data for name, data in files.items()}


def _unzipped(data: bytes, folder: str) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {folder + name: archive.read(name) for name in archive.namelist() if not _UNUSED.search(name)}


def _packed(files: Files) -> bytes:
    """With no dates, so that the same files are the same version."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return gzip.compress(out.getvalue(), compresslevel=6, mtime=0)
