"""Text that YAML's syntax swallows or joins, where the organizer meant no such thing."""

import re
from typing import Any

from c8site.problems import Place, Problems
from c8site.wording import quoted

_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_HASH = re.compile(r"[ \t]+(#(?: ?[0-9]+[ \t]*$|[0-9].*|\w+[ \t]*$))")
_TITLES = {"name", "venue", "season", "seed", "notes", "fee"}
_NAMES = {"name", "players", "shownas", "bye", "winner", "forfeit", "suddendeath", "deckowner", "avoid", "card"}
_WRAPPED = {"notes", "venue", "fee"}  # long enough to run over several lines on purpose
_YAML_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "timestamp")}
_PASTED = re.compile(
    r"^([ \t]*)(round[ _-]?[0-9]+):[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*?[ \t]*-[ \t{]+(?:table|players|bye|slot):",
    re.I | re.M,
)
_FIRST_KEY = re.compile(r"^([ \t]*)[^\s#%-]", re.M)


class Swallowed:
    """Is shown each scalar that may have lost something."""

    def __init__(self, text: str, problems: Problems) -> None:
        self.lines = _BREAK.split(text)
        self.hashed = {n for n, line in enumerate(self.lines) if "#" in line}
        self.problems = problems
        self.anchors: dict[str, Place] = {}  # of scalars, until an alias uses them

    def look(self, event: Any, key: str, is_setting: bool, place: Place) -> None:
        """`key` is the nearest one that the scalar stands under."""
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

    def _joined(self, value: str, lines: list[str], place: Place) -> None:
        number, line = next(((n, line) for n, line in enumerate(lines, 1) if line.strip()), (1, ""))
        place = place._replace(line=place.line + number)
        joined = f"YAML joins this line to the one above, as {quoted(value)}."
        if line.lstrip().startswith("-"):
            self.problems.error(place, "yaml", f"{joined} Line its dash up with the others, with a space after it.")
        else:
            advice = 'If they are two, give this one its own "- ", or its comma. If they are one, put it on one line.'
            self.problems.warn(place, "yaml", f"{joined} {advice}")

    def finish(self) -> None:
        for anchor, place in self.anchors.items():
            self.problems.warn(
                place, "yaml", f"text that starts with & needs quotes, or YAML drops {quoted('&' + anchor)}."
            )


def misplaced_rounds(text: str, file: str) -> Problems:
    """A pasted round that is out of line with the settings. YAML would fail elsewhere, or take it for notes."""
    text = _BREAK.sub("\n", text) if "\r" in text else text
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
