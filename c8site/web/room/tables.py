"""The tables that are still out, each under a key that lasts as long as a report for it may."""

from typing import NamedTuple

from c8site.model import Event, Table
from c8site.parse.keys import OUTCOME_KEYS
from c8site.render.theme import digest
from c8site.rules.match import Match, Terms, decide
from c8site.rules.schedule import terms_of


class OpenTable(NamedTuple):
    key: str
    round: int
    number: int
    match: Match
    terms: Terms


def table_key(event: Event, round_number: int, number: int, table: Table) -> str:
    written = [getattr(table, key.attribute) for key in OUTCOME_KEYS]
    return digest(repr((event.settings.seed, round_number, number, table.players, written)).encode())


def open_tables(event: Event) -> dict[str, OpenTable]:
    """Those of the last round, by key."""
    if not event.rounds or event.settings.finished:
        return {}
    round_ = event.rounds[-1]
    terms, found = terms_of(event, round_.number), {}
    for number, table in zip(round_.table_numbers, round_.tables, strict=True):
        if not table.misread and not (match := decide(table, terms)).over:
            key = table_key(event, round_.number, number, table)
            found[key] = OpenTable(key, round_.number, number, match, terms)
    return found
