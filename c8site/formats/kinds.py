"""The kinds of file that can hold an event, and the way from a file's bytes to its tree."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import TYPE_CHECKING

from c8site.parse.tree import Fields
from c8site.problems import Place, Problems, refuse

if TYPE_CHECKING:
    from c8site.formats.workbook.grid import Sheet
    from c8site.formats.workbook.source_map import SourceMap

YAML = (".yaml", ".yml")
EVENT_ENDINGS = (".xlsx", *YAML)
DELIMITED = (".csv", ".tsv")
CONVERTIBLE = (".ods", ".xls", ".xlsm", *DELIMITED)


def is_yaml(file: PurePath | str) -> bool:
    return str(file).lower().endswith(YAML)


def read_tree(data: bytes, file: str, problems: Problems, ignore: str = "") -> Fields:
    return read_with_source_map(data, file, problems, ignore)[0]


def read_with_source_map(
    data: bytes, file: str, problems: Problems, ignore: str = "", earlier: "SourceMap | None" = None
) -> "tuple[Fields, SourceMap | None]":
    """Reads a file into a tree, and a workbook into a source map too. What an `earlier` one has is not read again."""
    # Each reader is imported only when its kind of file turns up, which keeps start-up quick.
    if is_yaml(file):
        from c8site.formats.text import decode
        from c8site.formats.yaml.read import read_yaml

        return read_yaml(decode(data, Place(file), problems).text, file, problems), None
    from c8site.formats.workbook.opening import read_sheets
    from c8site.formats.workbook.read.book import read_workbook
    from c8site.formats.workbook.source_map import SourceMap

    source = SourceMap(list(read_sheets(data, file, problems, earlier.sheets if earlier else ())))
    return read_workbook(source, file, problems, ignore, earlier), source


def read_sheet_files(files: Mapping[str, bytes], name: str, problems: Problems, ignore: str = "") -> Fields:
    """Reads CSV files as the sheets of one workbook.

    An export may put the workbook's name first, as in `Friday - Round 1.csv`.
    """
    from c8site.formats.workbook.opening import read_sheets
    from c8site.formats.workbook.read.book import is_sheet_name, read_workbook
    from c8site.formats.workbook.source_map import SourceMap

    source = SourceMap()
    for file, data in files.items():
        stem = PurePath(file).stem
        endings = (stem[start.end() :] for start in re.finditer(r"^|[ _-]+", stem))
        title = next(filter(is_sheet_name, endings), stem)
        (sheet,) = read_sheets(data, file, problems)
        # A lone file that gives its own round numbers is read by those, whatever it is called.
        is_whole = len(files) == 1 and (not is_sheet_name(title) or _numbers_its_rounds(sheet))
        sheet.place = Place(file, sheet="" if is_whole else title)
        if any(other.name == title for other in source.sheets):
            raise refuse(Place(file), "given-twice", f'another of these files is also "{title}". Leave one out.')
        source.sheets.append(sheet)
    return read_workbook(source, name, problems, ignore)


def _numbers_its_rounds(sheet: "Sheet") -> bool:
    from c8site.formats.workbook.read.rounds import find_blocks
    from c8site.formats.workbook.source_map import Ignored

    return any(block.rows for block in find_blocks(sheet, None, (), Ignored(), Problems()))
