"""Where each node of a YAML text starts and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

from c8site.formats.yaml.read import LOADER
from c8site.names import squash

BREAK = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts lines


@dataclass(slots=True, eq=False)
class Span:
    kind: Literal["text", "list", "fields", "alias"]
    start: int
    end: int
    line: int  # from 1
    parent: "Span | None"
    value: str = ""
    style: str = ""  # a text's quotation mark
    flow: bool = False  # in brackets
    children: "list[Span]" = field(default_factory=list)  # fields: a key, its value, the next key, ...
    target: "Span | None" = None  # an alias's
    shared: str = ""  # the anchor by which an alias uses this

    @property
    def is_empty(self) -> bool:
        return self.kind == "text" and not self.style and self.value in ("", "~", "null")

    @property
    def pairs(self) -> "list[tuple[Span, Span]]":
        return list(zip(self.children[::2], self.children[1::2], strict=True)) if self.kind == "fields" else []

    def find(self, *keys: str) -> "tuple[Span, Span] | None":
        """The pair that the reader takes for one of these keys."""
        found = [pair for pair in self.pairs if squash(pair[0].value) in map(squash, keys)]
        return next((pair for pair in found if not pair[1].is_empty), found[0] if found else None)

    def texts(self) -> "Iterator[Span]":
        if self.kind == "text":
            yield self
        for child in self.children:
            yield from child.texts()


def outline(text: str) -> tuple[Span | None, int]:
    """The first document's top node, and where that document ends."""
    starts = [0, *(found.end() for found in BREAK.finditer(text))]

    def offset(mark: Any) -> int:
        return min(starts[mark.line] + int(mark.column), len(text)) if mark.line < len(starts) else len(text)

    anchors: dict[str, Span] = {}
    inside: Span | None = None
    root: Span | None = None
    events: Iterator[Any] = yaml.parse(text, LOADER)
    for event in events:
        kind = type(event)
        if kind is yaml.DocumentEndEvent and root and not root.is_empty:
            at = offset(event.start_mark)
            return root, at if text.startswith(("...", "---"), at) else len(text)
        if issubclass(kind, yaml.CollectionEndEvent) and inside:
            inside.end = offset(event.end_mark) if inside.flow else inside.children[-1].end
            inside = inside.parent
        elif issubclass(kind, yaml.NodeEvent):
            span = Span("text", offset(event.start_mark), offset(event.end_mark), event.start_mark.line + 1, inside)
            if inside:
                inside.children.append(span)
            else:
                root = span
            if kind is yaml.AliasEvent:
                span.kind, span.target = "alias", anchors[event.anchor]
                span.target.shared = event.anchor
                continue
            if event.anchor:
                anchors[event.anchor] = span
            if kind is yaml.ScalarEvent:
                span.value, span.style = event.value, event.style or ""
                if span.style in ("|", ">"):  # its end takes in the blank lines after it
                    span.end = span.start + len(text[span.start : span.end].rstrip())
            else:
                span.kind = "fields" if kind is yaml.MappingStartEvent else "list"
                span.flow, inside = bool(event.flow_style), span
    return None, len(text)
