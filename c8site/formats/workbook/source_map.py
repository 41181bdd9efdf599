"""Where each fact stands in a workbook, and which cells the reader left."""

from dataclasses import dataclass, field

from c8site.formats.workbook.grid import Sheet


@dataclass
class SourceMap:
    sheets: list[Sheet] = field(default_factory=list)
