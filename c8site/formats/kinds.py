"""The kinds of file that can hold an event, and the way from a file's bytes to its tree."""

from pathlib import PurePath
from typing import TYPE_CHECKING

from c8site.parse.tree import Fields
from c8site.problems import Place, Problems

if TYPE_CHECKING:
    from c8site.formats.workbook.source_map import SourceMap

YAML = (".yaml", ".yml")
EVENT_ENDINGS = (".xlsx", *YAML)
DELIMITED = (".csv", ".tsv")
CONVERTIBLE = (".ods", ".xls", ".xlsm", *DELIMITED)


def is_yaml(file: PurePath | str) -> bool:
    return str(file).lower().endswith(YAML)


def read_tree(data: bytes, file: str, problems: Problems, ignore: str = "") -> Fields:
    """Reads a YAML file or a workbook into a tree. `ignore` adds to a workbook's setting of that name."""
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
