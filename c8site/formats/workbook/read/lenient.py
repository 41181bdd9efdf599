"""Keys newer than the first release. A workbook may use their headers for something else, so a misfit only warns."""

from c8site.formats.workbook.source_map import how_to_ignore
from c8site.parse.keys import Key
from c8site.parse.tree import Node
from c8site.parse.values import Values, read_value
from c8site.problems import Problems

LENIENT_KEYS = frozenset({
    "time", "fee", "capacity", "sign up", "third place", "avoid rounds", "pod rounds", "ignore",
    "checked in", "disqualified", "sits out", "avoid", "pod", "seat",
})  # fmt: skip


def fits(key: Key, title: str, node: Node, faults: Problems, problems: Problems) -> bool:
    """`faults` has what was wrong with the cell itself."""
    read_value(key, node, Values(faults))
    for fault in faults:
        problems.warn(
            fault.place, fault.code, fault.fault, *fault.advice, "Until then it is not read.", how_to_ignore(title)
        )
    return not faults
