"""An event file of any kind, read into a tree."""

from pathlib import PurePath
from typing import TYPE_CHECKING

from c8site.parse.tree import Fields
from c8site.problems import Place, Problems

if TYPE_CHECKING:
    from c8site.formats.workbook.source_map import SourceMap

YAML = (".yaml", ".yml")
EVENT_ENDINGS = (".xlsx", *YAML)
CONVERTIBLE = (".ods", ".xls", ".csv", ".tsv")


def is_yaml(file: PurePath | str) -> bool:
    return str(file).lower().endswith(YAML)


def read_tree(data: bytes, file: str, problems: Problems) -> Fields:
    return read_mapped(data, file, problems)[0]


def read_mapped(data: bytes, file: str, problems: Problems) -> "tuple[Fields, SourceMap | None]":
    """Each reader is imported only when its kind of file turns up, which keeps start-up quick."""
    if is_yaml(file):
        from c8site.formats.text import decode
        from c8site.formats.yaml.read import read_yaml

        return read_yaml(decode(data, Place(file), problems).text, file, problems), None
    from c8site.formats.workbook.grid import read_sheets
    from c8site.formats.workbook.read.book import read_workbook
    from c8site.formats.workbook.source_map import SourceMap

    source = SourceMap(list(read_sheets(data, file, problems)))
    return read_workbook(source, file, problems), source
