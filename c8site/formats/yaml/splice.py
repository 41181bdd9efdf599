"""Replaces, adds and removes nodes in a YAML file's text, so that all else in it stays as it was typed."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

from c8site.formats.text import decode
from c8site.formats.yaml.read import BREAK, LOADER
from c8site.formats.yaml.write import Value, item_lines, key_value_lines, one_line_value
from c8site.names import squash
from c8site.problems import Place, Problems, Refused, refuse

_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_BLOCK_COMMENT = re.compile(r"[|>][-+0-9]*([ \t]+#[^\r\n]*)")
_INDENTED_COMMENT = re.compile(r"\s*[\r\n] +#")
_COMMENT = re.compile(r"#[^\r\n]*")


@dataclass(slots=True, eq=False)
class Span:
    """One node of a YAML text, with where it starts and ends."""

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
        """Finds the key and value that the reader takes for one of these keys."""
        found = [pair for pair in self.pairs if squash(pair[0].value) in map(squash, keys)]
        return next((pair for pair in found if not pair[1].is_empty), found[0] if found else None)

    def texts(self) -> "Iterator[Span]":
        if self.kind == "text":
            yield self
        for child in self.children:
            yield from child.texts()


def _outline(text: str) -> tuple[Span | None, int]:
    """Parses a text into spans, and gives its first document's top node and where that document ends."""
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


class Splicer:
    """Collects edits against the text as it was read, and makes them all in `result`."""

    def __init__(self, data: bytes, place: Place) -> None:
        self.place, self._source = place, decode(data, place, Problems())
        self.text, self._encoding = self._source.text, self._source.encoding
        self._newline = next(iter(re.findall(r"\r\n|\n|\r", self.text)), "\n")
        self._edits: list[tuple[int, int, str]] = []
        self._written: dict[Span, Value] = {}
        try:
            root, self._end = _outline(self.text)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 0
            message = "c8site can't change the file while this line is not plain YAML. Line it up with those like it."
            raise refuse(place._replace(line=line), "cannot-edit", message) from None
        self.root = root or Span("fields", self._end, self._end, 1, None)

    def result(self) -> bytes:
        """Gives the edited bytes, in the file's own encoding and line ends."""
        pieces, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2]):
            pieces += [self.text[done:start], text.replace("\n", self._newline)]
            done = max(done, end)
        return self._source.mark + "".join([*pieces, self.text[done:]]).encode(self._encoding, "backslashreplace")

    def in_the_way(self, span: Span, why: str) -> Refused:
        """Gives the refusal for a node that can't be edited."""
        return refuse(self.place._replace(line=span.line), "cannot-edit", why)

    def rename(self, span: Span, name: str) -> None:
        """Replaces a player's name. Its aliases mean the same player, so here alone they may change with it."""
        if span.kind == "text":
            span.shared = ""
        self.put(span, name)

    def put(self, span: Span, value: Value) -> None:
        """Puts a value in the place of any node. None leaves its key empty."""
        if span in self._written or (span.target in self._written and self._written[span.target] == value):
            return
        if span.kind == "list" and isinstance(value, list | tuple) and len(value) == len(span.children):
            for child, item in zip(span.children, value, strict=True):
                self.put(child, item)
            return
        if span.kind == "text" and span.value == str(value):
            return
        self._refuse_if_aliased(span, within=True)
        self._written |= dict.fromkeys((span, *span.texts()), value)
        start, text = span.start, one_line_value(value, self._encoding, span.style) if value is not None else ""
        parent = span.parent or span
        if parent.kind == "fields" and parent.children.index(span) % 2:
            key = parent.children[parent.children.index(span) - 1]
            if not parent.flow and isinstance(value, str) and "\n" in value and self._can_end_block(span.end):
                text = self._lines(key_value_lines("", value, self._encoding), self._column(key)).lstrip("\n :")
            if span.start == span.end or not text or not (span.flow or span.kind in ("text", "alias")):
                start, text = key.end, f": {text}".rstrip()
        if (
            start == span.start
            and span.kind == "text"
            and (properties := _PROPERTIES.match(self.text, start, span.end))
        ):
            start = properties.end()
        if span.style in ("|", ">") and (comment := _BLOCK_COMMENT.match(self.text, span.start)):
            first, newline, rest = text.partition("\n")
            text = first + comment[1] + newline + rest
        kept = self._lines(self._comments(start, span.end, span), self._column(span))
        self._edits.append((start, span.end, text + kept + ("\n " if kept and parent.flow else "")))

    def set_keys(self, fields: Span, values: Mapping[str, Value], *, stay: Collection[str] = ()) -> None:
        """Sets keys of a mapping. None takes a key out, or only empties it if it is one of those that `stay`."""
        removed, added = [], dict[str, Value]()
        for key, value in values.items():
            if (pair := fields.find(key, key.replace("colors", "colours"))) is None:
                added |= {} if value is None else {key: value}
            elif value is None and (fields.flow or key not in stay):
                removed.append(pair[0])
            elif value is not None or not pair[1].is_empty:
                self.put(pair[1], value)
        if fields.flow:
            self._revise_flow(fields, removed, [one_line_value({k: v}, self._encoding)[1:-1] for k, v in added.items()])
            return
        for key_span, value_span in fields.pairs:
            if key_span in removed:
                self._remove_lines(key_span.start, value_span)
        self.add_keys(fields, added, fields.children[-1] if fields.children else None)

    def add_keys(self, fields: Span, added: Mapping[str, Value], after: Span | None) -> None:
        """Adds keys on the lines after this value, or with None before the first key."""
        if fields.flow:
            self.set_keys(fields, added)
        elif added:
            self._refuse_if_aliased(fields)
            blocks = after is None or self._can_end_block(self._line_end(after.end))
            lines = [
                line for key, value in added.items() for line in key_value_lines(key, value, self._encoding, blocks)
            ]
            column = self._column(fields.children[0]) if fields.children else 0
            if after:
                self._insert(self._line_end(after.end), self._lines(lines, column))
            else:
                self._insert_lines(self._line_start(fields.start) if fields.children else self._end, lines, column)

    def append_key(self, key: str, value: Value) -> None:
        """Adds a key at the very end, after a blank line."""
        if self.root.flow or not self.root.children:
            self.set_keys(self.root, {key: value})
            return
        ends_blank = re.search(
            r"(\r\n|\n|\r(?!\n))[ \t]*[\r\n]+\Z", self.text[-200:] if self._end == len(self.text) else ""
        )
        lines = [*([] if ends_blank else [""]), *key_value_lines(key, value, self._encoding)]
        self._insert_lines(self._end, lines, self._column(self.root.children[0]))

    def revise(self, items: Span, removed: Collection[Span], added: Sequence[Value], *, spread: bool = False) -> None:
        """Takes items out of a list, and adds others at its end, in the manner of its last."""
        if (removed or added) and items.kind != "list" and not items.is_empty:
            what = "an alias of another list" if items.kind == "alias" else "not a list"
            raise self.in_the_way(items, f'this is {what}. Write it out with a "- " line for each, and try again.')
        if items.flow:
            self._revise_flow(items, removed, [one_line_value(item, self._encoding) for item in added])
            return
        for item in removed:
            self._remove_lines(self.text.rindex("-", 0, item.start), item)
        if not added:
            return
        self._refuse_if_aliased(items)
        if items.kind == "list":
            column = self._column_at(self.text.rindex("-", 0, items.children[0].start))
            spread = spread and not any(item.flow for item in items.children)
        elif items.is_empty and items.parent and not items.parent.flow:
            column = self._column(items.parent.children[0]) + 2
            self._edits.append((items.start, items.end, ""))
        else:
            self.put(items, list(added))
            return
        lines = [line for item in added for line in item_lines(item, spread, self._encoding)]
        self._insert(self._line_end(items.end), self._lines(lines, column))

    def _revise_flow(self, holder: Span, removed: Collection[Span], added: Sequence[str]) -> None:
        """Takes items or keys out of brackets and adds others, keeping the commas right."""
        if not (removed or added):
            return
        self._refuse_if_aliased(holder)
        at, after_item = holder.end - 1, False  # where the next item would go, and whether it needs a comma first
        for first, last in holder.pairs or [(child, child) for child in holder.children]:
            end = max(last.end, first.end)
            if first not in removed:
                at, after_item = end, True
                continue
            self._refuse_if_aliased(last, within=True)
            if after_item and re.fullmatch(r" *, *", self.text[at : first.start]):
                self._edits.append((at, at := end, ""))
            else:
                comma = re.compile(r"\s*, *").match(self.text, end)
                at, after_item = comma.end() if comma else end, False
                self._edits.append((first.start, at, ""))
        if added:
            self._insert(at, (", " if after_item else "") + ", ".join(added))

    def _remove_lines(self, start: int, last: Span) -> None:
        """Removes the text from `start` to the end of this node.

        Comments stay, and so does a dash that stands before a first key.
        """
        self._refuse_if_aliased(last, within=True)
        top, end = self._line_start(start), self._line_end(last.end)
        comments = self._comments(start, end, last)
        if comments or self.text[top:start].strip():
            self._edits.append((start, end, self._lines(comments, start - top).lstrip()))
        elif top:
            self._edits.append((top - (2 if self.text.startswith("\r\n", top - 2) else 1), end, ""))
        else:
            self._edits.append((0, end, ""))

    def _can_end_block(self, at: int) -> bool:
        """Tells whether a text of several lines may end here, where it would take in no later text or comment."""
        return not (self.text[at : self._line_end(at)].strip() or _INDENTED_COMMENT.match(self.text, at))

    def _refuse_if_aliased(self, span: Span, within: bool = False) -> None:
        reach = [*span.texts(), *span.children] if within else []
        above: Span | None = span
        while above:
            reach.append(above)
            above = above.parent
        if shared := next((other for other in reach if other.shared), None):
            message = f"*{shared.shared} uses this too, and would change with it. Write that alias out, and try again."
            raise self.in_the_way(shared, message)

    def _comments(self, start: int, end: int, span: Span) -> list[str]:
        """Lists the comments between two positions, leaving out any # inside this node's texts."""
        edges = [start, *(edge for text in span.texts() for edge in (text.start, text.end)), end]
        return [
            found for a, b in zip(edges[::2], edges[1::2], strict=True) for found in _COMMENT.findall(self.text, a, b)
        ]

    def _insert(self, at: int, text: str) -> None:
        self._edits.append((at, at, text))

    def _insert_lines(self, at: int, lines: Sequence[str], column: int) -> None:
        text = self._lines(lines, column) + "\n"
        self._insert(at, text[1:] if at == self._line_start(at) else text)

    @staticmethod
    def _lines(lines: Sequence[str], column: int) -> str:
        return "".join(f"\n{' ' * column}{line}" if line else "\n" for line in lines)

    def _line_start(self, at: int) -> int:
        return max(self.text.rfind(mark, max(at - 100_000, 0), at) for mark in "\r\n") + 1

    def _line_end(self, at: int) -> int:
        return found.start() if (found := BREAK.search(self.text, at)) else len(self.text)

    def _column_at(self, at: int) -> int:
        return at - self._line_start(at)

    def _column(self, span: Span) -> int:
        return self._column_at(span.start)
