"""Excel tables. Each is defined in a part of its own, which repeats its headers, so those must not change."""

from c8site.formats.workbook.package import Package, elements, relationships_of
from c8site.formats.workbook.scan import Address, address


def table_headers(package: Package) -> dict[str, list[Address]]:
    """By the name of their sheet."""
    found: dict[str, list[Address]] = {}
    for sheet in package.sheets():
        links = package.related(sheet.path).values() if relationships_of(sheet.path).lower() in package.paths else ()
        for table in (t for kind, path in links if kind == "table" for t in elements(package.read(path), "table")):
            corners = table["ref"].split(":")
            (row, left), (_, right) = address(corners[0]), address(corners[-1])
            if table.get("headerRowCount") != "0":
                found.setdefault(sheet.name, []).extend((row, column) for column in range(left, right + 1))
    return found
