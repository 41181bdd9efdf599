"""Reads and replaces the XML parts inside a workbook's zip."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat

from c8site.parse import limits
from c8site.problems import Place, Refused, refuse

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, LookupError, RuntimeError, expat.ExpatError)
_DOCTYPE = ["<!DOCTYPE".encode(encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be")]


class SheetLocation(NamedTuple):
    """A sheet's name, and the path of its XML in the zip."""

    name: str
    path: str
    is_grid: bool  # not a chart on a tab of its own


def damage_refusal(place: Place) -> Refused:
    """Gives the refusal for a workbook that can't be unpacked or parsed."""
    return refuse(
        place,
        "unreadable",
        "this workbook is damaged or cut off. If it is still being saved or synced, wait and try again. "
        "Otherwise open it in your spreadsheet program and save a new copy.",
    )


@contextmanager
def refusing_damage(place: Place) -> Iterator[None]:
    """Turns the errors that a damaged zip or XML part causes into a refusal."""
    try:
        yield
    except DAMAGE:
        raise damage_refusal(place) from None


def each_element(xml: bytes, visit: Callable[[str, dict[str, str]], None]) -> None:
    """Calls `visit` with each element's name, without its prefix, and its attributes."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: visit(tag.rpartition(":")[2], attributes)
    parser.Parse(xml, True)


def elements(xml: bytes, name: str) -> list[dict[str, str]]:
    """Lists the attributes of each element with this name."""
    found: list[dict[str, str]] = []
    each_element(xml, lambda tag, attributes: found.append(attributes) if tag == name else None)
    return found


def relationships_of(part: str) -> str:
    """Gives the path of the part that lists what this one points to."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _path_key(path: str) -> str:
    return path.replace("\\", "/").lower()


class Package:
    """A workbook's zip. Neither the case of a part's path matters, nor which way its slashes lean."""

    def __init__(self, data: bytes, place: Place) -> None:
        self.data, self.place = data, place
        self.zip = zipfile.ZipFile(io.BytesIO(data))
        limits.UNPACKED_SIZE.check(sum(info.file_size for info in self.zip.infolist()), place)
        self.paths = {_path_key(name): name for name in self.zip.namelist()}

    def has(self, path: str) -> bool:
        return _path_key(path) in self.paths

    def stored_as(self, path: str) -> str:
        """Gives a part's path as the zip spells it."""
        return self.paths.get(_path_key(path), path)

    def read(self, path: str) -> bytes:
        with self.zip.open(info := self.zip.getinfo(self.stored_as(path))) as part:
            data = part.read(info.file_size)  # never more than was declared, whatever the stream holds
        if any(mark in data for mark in _DOCTYPE):
            message = "this workbook declares XML entities, which no spreadsheet program does. Save a new copy of it."
            raise refuse(self.place, "limit", message)
        return data

    def stamp(self, *paths: str) -> list[tuple[int, int]]:
        """Gives the checksum and size of each of these parts that there is."""
        infos = (self.zip.getinfo(self.stored_as(path)) for path in paths if self.has(path))
        return [(info.CRC, info.file_size) for info in infos]

    def related(self, part: str) -> dict[str, tuple[str, str]]:
        """Gives the kind and path of each part that this one points to, by the relationship's id."""
        return {
            link["Id"]: (
                link["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", posixpath.dirname(part), unquote(link["Target"]))).lstrip("/"),
            )
            for link in elements(self.read(relationships_of(part)), "Relationship")
        }

    def attached_to(self, part: str, *kinds: str) -> list[str]:
        """Lists the paths of the parts of these kinds that belong to this one, such as a sheet's tables or comments."""
        links = self.related(part).values() if self.has(relationships_of(part)) else ()
        return [path for kind, path in links if kind in kinds]

    @cached_property
    def workbook(self) -> str:
        """The path of the main part, which lists the sheets."""
        return next((path for kind, path in self.related("").values() if kind == "officeDocument"), "xl/workbook.xml")

    @cached_property
    def sheets(self) -> list[SheetLocation]:
        related, sheets = self.related(self.workbook), []
        for sheet in elements(self.read(self.workbook), "sheet"):
            link = next((value for key, value in sheet.items() if key.endswith(":id")), "")
            kind, path = related.get(link, ("", ""))
            sheets.append(SheetLocation(sheet["name"], path, kind == "worksheet"))
        return sheets

    def with_parts(self, changed: Mapping[str, bytes]) -> bytes:
        """Gives a copy with these parts changed, in which every other is kept as it is, without being unpacked."""
        new = {self.stored_as(path): data for path, data in changed.items()}
        starts = sorted(info.header_offset for info in self.zip.infolist())
        ends = dict(pairwise([*starts, self.zip.start_dir]))
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as target:
            for info in self.zip.infolist():
                if (data := new.pop(info.filename, None)) is not None:
                    target.writestr(zipfile.ZipInfo(info.filename, info.date_time), data, zipfile.ZIP_DEFLATED)
                    continue
                moved = copy(info)
                moved.header_offset = out.tell()
                out.write(self.data[info.header_offset : ends[info.header_offset]])
                target.filelist.append(moved)
                target.start_dir = out.tell()
            for path, data in new.items():
                target.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
        return out.getvalue()
