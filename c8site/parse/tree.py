"""What a file says, as text in lists and fields, before any of it is understood. Each piece knows its place."""

from collections.abc import Mapping
from dataclasses import dataclass

from c8site.model import Round
from c8site.names import squash
from c8site.problems import Place, field_place


@dataclass(slots=True)
class Text:
    """One value of a file, as it was typed."""

    text: str
    place: Place


@dataclass(slots=True)
class Items:
    """A list in a file, or a run of cells."""

    items: "list[Node]"
    place: Place


@dataclass(slots=True)
class Fields:
    """A mapping in a file, by `squash(key)`. `keys` has each key as it was typed, if the file spelt it out."""

    values: "dict[str, Node]"
    place: Place
    keys: dict[str, Text] | None = None

    def key(self, name: str) -> Text:
        return (self.keys or {}).get(name) or Text(name, self.values[name].place)


@dataclass(slots=True)
class Unreadable:
    """A cell whose problem the reader has already reported."""

    place: Place


@dataclass(slots=True)
class AlreadyParsed:
    """A round's tables as an earlier reading found them, on a sheet that has not changed since."""

    round: Round
    place: Place


Node = Text | Items | Fields | Unreadable | AlreadyParsed


def fields_from_typed(typed: Mapping[str, str]) -> dict[str, Node]:
    """Gives typed text as the parser takes it."""
    return {squash(key): Text(text, field_place(key)) for key, text in typed.items()}


def one_or_more(node: Node) -> list[Node]:
    """Gives the items of a list, or else the node alone."""
    return node.items if isinstance(node, Items) else [node]


def is_blank(node: Node | None) -> bool:
    if isinstance(node, Text):
        return not node.text or node.text.isspace()
    if isinstance(node, Items):
        return all(is_blank(item) for item in node.items)
    return node is None or (isinstance(node, Fields) and not node.values)
