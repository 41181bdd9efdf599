"""Form fields made from the tables of keys, so that a new key needs no new form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from flask import request

from c8site.editing.typed import field
from c8site.parse.keys import Key, as_written
from c8site.problems import refuse
from c8site.wording import quoted

_LABELS = {
    "accent": "Colour",
    "url": "Public address",
    "colors": "Colours",
    "avoid": "Keep apart from",
    "table": "Fixed table",
    "sign up": "Sign-up link",
    "minutes": "Minutes a round",
    "points": "Play for points",
    "third place": "A match for third place",
    "tie breakers": "Tie-breakers",
    "avoid rounds": "Rounds of keeping apart",
}
_CHOICES = {"random": "One deck a table", "personal": "Personal decks", "draft": "A draft"}
_PICKERS = ("date", "time")  # whose help is about how to type them


@dataclass(frozen=True, kw_only=True)
class Field:
    name: str
    label: str
    value: str = ""
    kind: str = "text"
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # each with its words


def label(key: str) -> str:
    return _LABELS.get(key, key.capitalize())


def written(facts: object, attribute: str) -> str:
    return str(as_written(getattr(facts, attribute)))


def fields_of(facts: object, keys: Iterable[Key]) -> list[Field]:
    """Lists of cards are typed in the file."""
    return [
        Field(
            name=key.key,
            label=label(key.key),
            value=written(facts, key.attribute),
            kind=key.kind,
            help="" if key.kind in _PICKERS else key.help,
            choices=tuple((choice, _CHOICES.get(choice, choice.capitalize())) for choice in key.choices),
        )
        for key in keys
        if key.kind != "cards"
    ]


def changed(now: Iterable[Field]) -> dict[str, str]:
    """What was typed over the values that the form was drawn with. The rest may be another person's newer work."""
    typed = {}
    for each in now:
        if (was := request.form.get(f"was {each.name}")) is None:
            continue
        new = _lines(request.form.get(each.name, "no" if each.kind == "flag" else ""))
        if new not in (_lines(was), each.value):
            if _lines(was) != _lines(each.value):
                message = f"this was changed to {quoted(each.value)} meanwhile. Save again to replace that."
                raise refuse(field(each.name), "stale", message)
            typed[each.name] = new
    return typed


def sent(names: Iterable[str]) -> Mapping[str, str]:
    return {name: request.form[name] for name in names if name in request.form}


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
