"""Reads YAML text into a tree.

It works from the parser's events. That keeps every value as typed (`No`, `007`, `2:1`), sees repeated keys, and can
stop at a limit before deep nesting or aliases do any harm.
"""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from c8site.names import squash
from c8site.parse import limits
from c8site.parse.keys import OUTCOME_KEYS
from c8site.parse.tree import Fields, Items, Node, Text, is_blank
from c8site.problems import Place, Problems, Refused, refuse
from c8site.wording import quoted

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
BREAK = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")  # as YAML counts lines
_NAME_KEYS = {"name", "bye", "shownas", "card"}  # where `null` is somebody's name, and not a tool's word for nothing
_NO_BREAK = re.compile(r" *(?:-|(?:- )?\w[\w ]{0,30}:)?\xa0")  # where YAML needs a plain space


@dataclass(slots=True)
class _OpenNode:
    """A list or a set of fields whose end has not been reached."""

    node: Items | Fields
    anchor: str | None
    nodes_before: int
    height: int = 1
    key: Text | None = None


def read_yaml(text: str, file: str, problems: Problems) -> Fields:
    """Reads a YAML text into a tree. Bad syntax is refused, with advice on what was likely meant."""
    if misplaced := _misplaced_rounds(text, file):
        raise Refused(misplaced)
    try:
        root = _build(text, file, problems)
    except yaml.YAMLError as error:
        raise _syntax_error(error, text, file) from None
    if root is None or is_blank(root):
        return Fields({}, Place(file))
    if not isinstance(root, Fields):
        raise refuse(root.place, "yaml", 'this file should be made of lines such as "name: Friday Night".')
    root.place = Place(file)
    return root


def _build(text: str, file: str, problems: Problems) -> Node | None:
    """Builds the tree from the parser's events, counting nodes and levels as if aliases were written out."""
    stack: list[_OpenNode] = []
    anchors: dict[str, tuple[Node, int, int]] = {}
    root: Node | None = None
    place, nodes, last_line = Place(file, 1), 0, 1
    lost = _LostText(text, problems)
    event: Any
    for event in yaml.parse(text, LOADER):
        kind = type(event)
        if event.start_mark.line + 1 != place.line:
            place = Place(file, event.start_mark.line + 1)
        node: Node
        anchor, size, height = None, 1, 0
        if kind is yaml.ScalarEvent:
            node, anchor = Text(event.value, place), event.anchor
            nodes += 1
            if event.value in ("~", "null") and not event.style and stack and stack[-1].key:
                node.text = node.text if node.text == "null" and squash(stack[-1].key.text) in _NAME_KEYS else ""
            last = event.end_mark.line
            last_line = last + 1
            if anchor or event.tag or last >= place.line or last in lost.hashed:
                key = next((squash(opened.key.text) for opened in reversed(stack) if opened.key), "")
                lost.check_scalar(event, key, len(stack) == 1, place)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            opened = Fields({}, place, {}) if kind is yaml.MappingStartEvent else Items([], place)
            stack.append(_OpenNode(opened, event.anchor, nodes))
            nodes += 1
            limits.YAML_NESTING.check(len(stack), place)
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            done = stack.pop()
            node, anchor, size, height = done.node, done.anchor, nodes - done.nodes_before, done.height
            if lost.scores and isinstance(node, Fields) and len(stack) == 2:
                lost.check_table(node, last_line)
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise refuse(
                    place, "yaml", f'*{event.anchor} points to nothing. If it is text, write "*{event.anchor}".'
                )
            node, size, height = anchors[event.anchor]
            lost.anchors.pop(event.anchor, None)
            nodes += size
            limits.YAML_NESTING.check(len(stack) + height, place)
        else:
            continue
        limits.YAML_NODES.check(nodes, place)
        if anchor:
            anchors[anchor] = node, size, height
        if stack:
            _add(stack[-1], node, height, problems)
        elif root is None or is_blank(root):
            root = node
        elif not is_blank(node):
            raise refuse(node.place, "yaml", 'a second document starts here. Delete the "---" line above it.')
    lost.finish()
    return root


def _add(parent: _OpenNode, node: Node, height: int, problems: Problems) -> None:
    """Adds a finished node as the next item, key or value."""
    if height >= parent.height:
        parent.height = height + 1
    if isinstance(parent.node, Items):
        parent.node.items.append(node)
    elif parent.key is None:
        if not isinstance(node, Text):
            raise refuse(node.place, "yaml", "only a word can stand before a colon. Check the brackets on this line.")
        parent.key = node
    else:
        key, parent.key = parent.key, None
        name, fields = squash(key.text), parent.node
        if not is_blank(fields.values.get(name)):
            if not is_blank(node):
                first = fields.key(name).place.within
                problems.error(key.place, "given-twice", f"{quoted(key.text)} is also on {first}. Keep one of them.")
        elif fields.keys is not None:
            fields.values[name], fields.keys[name] = node, key


def _syntax_error(error: yaml.YAMLError, text: str, file: str) -> Refused:
    """Turns the parser's error into a refusal that names the line and the likely slip."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        bad = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, bad.start()) + 1 if bad else 0
        return refuse(Place(file, line), "yaml", "this line holds an invisible control character. Type it again.")
    line, context, problem = error.problem_mark.line, error.context or "", error.problem or ""
    if "nesting depth" in problem:  # the parser's own limit, met while it looks ahead
        return limits.YAML_NESTING.refusal(Place(file, line + 1))
    lines = text.splitlines()
    for number, copied in enumerate(lines[: line + 1], 1):
        if copied.startswith("```"):
            return refuse(
                Place(file, number), "yaml", "this ``` was copied along with the text. Delete each such line."
            )
        if _NO_BREAK.match(copied):
            message = "this line has a no-break space, as text copied from a web page does. Type its spaces again."
            return refuse(Place(file, number), "yaml", message)
    here = lines[line] if line < len(lines) else ""
    if "\t" in here[: len(here) - len(here.lstrip())] or "tab character" in problem or "'\\t'" in problem:
        return refuse(Place(file, line + 1), "yaml", "this line is indented with a tab. Use spaces in YAML.")
    if error.context_mark and any(word in context for word in ("flow seq", "flow map", "quoted", "simple key")):
        line = error.context_mark.line
    if "flow" in context:
        advice = "Check that each [ and { is closed, that commas part the items, and that odd names are in quotes."
    elif "quoted" in context:
        advice = "Check that the quotation mark is closed."
    elif "simple key" in context:
        advice = 'Start an item of a list with "- ", and put a colon and a space after a key, as in "rounds: 3".'
    elif "mapping values" in problem:
        advice = "Put text that holds a colon in quotes, and check the indentation and colon of the line above."
    else:
        advice = "Line it up with the lines like it, and put text that starts with a symbol in quotes."
    return refuse(Place(file, min(line, len(lines) - 1) + 1), "yaml", f"this is not valid YAML ({problem}). {advice}")


_HASH = re.compile(r"[ \t]+(#(?: ?[0-9]+[ \t]*$|[0-9].*|\w+[ \t]*$))")
_SCORE_COMMENT = re.compile(r"(?<!\S)#.*?(?<![0-9:/-])[0-2] ?[-–:] ?[0-2](?![0-9:/]).*")
_OUTCOMES = [squash(key.key) for key in OUTCOME_KEYS]
_TITLES = {"name", "venue", "season", "seed", "notes", "fee"}
_NAMES = {"name", "players", "shownas", "bye", "winner", "forfeit", "suddendeath", "deckowner", "avoid", "card"}
_WRAPPED = {"notes", "venue", "fee"}  # long enough to run over several lines on purpose
_YAML_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "timestamp")}
_PASTED = re.compile(
    r"^([ \t]*)(round[ _-]?[0-9]+):[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*?[ \t]*-[ \t{]+(?:table|players|bye|slot):",
    re.I | re.M,
)
_FIRST_KEY = re.compile(r"^([ \t]*)[^\s#%-]", re.M)


class _LostText:
    """Warns of text that YAML drops or joins, though the organizer may have meant it to count."""

    def __init__(self, text: str, problems: Problems) -> None:
        self.lines = BREAK.split(text)
        self.hashed = {n for n, line in enumerate(self.lines) if "#" in line}
        self.scores = {n + 1: found[0] for n in self.hashed if (found := _SCORE_COMMENT.search(self.lines[n][:400]))}
        self.problems = problems
        self.anchors: dict[str, Place] = {}  # of scalars, until an alias uses them

    def check_scalar(self, event: Any, key: str, is_setting: bool, place: Place) -> None:
        """Warns if YAML drops part of a value or joins it to the next.

        `key` is the nearest one that it stands under.
        """
        if event.anchor:
            self.anchors[event.anchor] = place
        if event.tag and event.tag not in _YAML_TAGS:
            report = self.problems.warn if event.value else self.problems.error
            report(place, "yaml", f"text that starts with ! needs quotes, or YAML drops {quoted(event.tag)}.")
        first, last = event.start_mark.line, event.end_mark.line
        if event.style or last >= len(self.lines):
            return
        if last > first and key not in _WRAPPED and ":\xa0" not in event.value:
            self._joined(event.value, self.lines[first + 1 : last + 1], place)
        elif (found := _HASH.match(self.lines[last], event.end_mark.column)) and (
            (is_setting and key in _TITLES) or (found[1][1].isdigit() and (key in _NAMES or not event.value))
        ):
            whole = quoted(f"{event.value} {found[1]}".lstrip())
            message = f"YAML drops {quoted(found[1])} as a comment. To keep it, write {whole} with its quotes."
            self.problems.warn(place, "yaml", f"{message} If it is a comment, write ## for the #.")

    def check_table(self, table: Fields, last_line: int) -> None:
        """Warns of a score in a comment on the lines of a table that has no result."""
        if "players" in table.values and all(is_blank(table.values.get(key)) for key in _OUTCOMES):
            for line in range(table.place.line, last_line + 1):
                if line in self.scores and not self.lines[line - 1].startswith("#"):
                    message = f"{quoted(self.scores[line])} is a comment, so this table is still playing."
                    advice = 'If it is the result, put it after "result:".'
                    self.problems.warn(table.place._replace(line=line), "stray-result", message, advice)

    def _joined(self, value: str, lines: list[str], place: Place) -> None:
        """Reports a line that YAML has joined to the value above it."""
        number, line = next(((n, line) for n, line in enumerate(lines, 1) if line.strip()), (1, ""))
        place = place._replace(line=place.line + number)
        joined = f"YAML joins this line to the one above, as {quoted(value)}."
        if line.lstrip().startswith("-"):
            self.problems.error(place, "yaml", f"{joined} Line its dash up with the others, with a space after it.")
        else:
            advice = 'If they are two, give this one its own "- ", or its comma. If they are one, put it on one line.'
            self.problems.warn(place, "yaml", f"{joined} {advice}")

    def finish(self) -> None:
        """Warns of each anchor that no alias used, since it is more likely text that starts with &."""
        for anchor, place in self.anchors.items():
            self.problems.warn(
                place, "yaml", f"text that starts with & needs quotes, or YAML drops {quoted('&' + anchor)}."
            )


def _misplaced_rounds(text: str, file: str) -> Problems:
    """Reports each pasted round that is out of line with the settings.

    The parser can't: it would fail on some other line, or take the round for part of the notes.
    """
    text = BREAK.sub("\n", text) if "\r" in text else text
    margin = first[1] if (first := _FIRST_KEY.search(text)) else ""
    problems = Problems()
    for found in _PASTED.finditer(text):
        if len(found[1]) != len(margin) and len(problems) < 50:
            if len(found[1]) > len(margin):
                extra = f"{len(found[1]) - len(margin)} of the spaces" if margin else "the spaces"
                advice = f'Delete {extra} before "{found[2]}:". The lines below it can stay as they are.'
            else:
                advice = (
                    f"Put {len(margin) - len(found[1])} more spaces before this line, and before each of its tables."
                )
            place = Place(file, text.count("\n", 0, found.start()) + 1)
            problems.error(place, "yaml", f"this round is not lined up with the settings. {advice}")
    return problems
