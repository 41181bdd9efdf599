"""Compiling is most of a start in the browser, so it is done once, in idle moments, and kept for the next visit."""

import importlib
import io
import py_compile
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache

# What the first workbook and the first pairing need, which would otherwise keep a room waiting.
SOON_NEEDED = ("python_calamine", "filelock", "c8site.formats.workbook.edit.book", "openpyxl", "rustworkx")


def keep_templates(jinja: Environment) -> None:
    (folder := _folder() / "templates").mkdir(parents=True, exist_ok=True)
    jinja.bytecode_cache = FileSystemBytecodeCache(str(folder), "%s.pyc")


def prepare(jinja: Environment) -> Iterator[str]:
    """Gives the name of each template and module when it is done."""
    for name in jinja.list_templates(filter_func=lambda name: name.startswith("desk/") and name.endswith(".html")):
        jinja.get_template(name)
        yield name
    for name in SOON_NEEDED:
        importlib.import_module(name)
        yield name
    for name, module in list(sys.modules.items()):  # Pyodide imports its own before bytecode may be written
        spec = getattr(module, "__spec__", None)
        if spec and spec.cached and spec.has_location and not Path(spec.cached).exists():
            py_compile.compile(spec.origin, spec.cached)
            yield name


def files() -> list[Path]:
    return sorted(_folder().rglob("*.pyc"))


def packed(paths: list[Path]) -> bytes:
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in paths:
            member, data = tarfile.TarInfo(path.relative_to(_folder()).as_posix()), path.read_bytes()
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


def _folder() -> Path:
    assert sys.pycache_prefix
    return Path(sys.pycache_prefix)
