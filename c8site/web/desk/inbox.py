"""What waits for the organizer's tap: the phones' reports, and those who ask to drop."""

from dataclasses import dataclass
from typing import NamedTuple

from c8site.render.sentences import how_decided
from c8site.room.follow import asking_to_drop
from c8site.web import from_phones
from c8site.web.context import current_site
from c8site.web.desk.tables import Seat, seats_of


class Account(NamedTuple):
    key: str
    seats: list[Seat]
    note: str
    by: tuple[str, ...]


class Waiting(NamedTuple):
    number: int
    key: str
    accounts: list[Account]  # several, if the reports differ
    agreed: bool


@dataclass(frozen=True, kw_only=True)
class Inbox:
    reports: dict[int, Waiting]
    drops: list[str]


def inbox(slug: str) -> Inbox:
    site, waiting = current_site(), {}
    for each in from_phones.waiting(site, slug):
        number, key, terms = each.table.number, each.table.key, each.table.terms
        accounts = [
            Account(
                f"{key} {version.key}", seats_of(version.match, terms), how_decided(version.match, terms), version.by
            )
            for version in each.versions
        ]
        waiting[number] = Waiting(number, key, accounts, each.agreed)
    event = site.event(slug).event
    return Inbox(reports=waiting, drops=asking_to_drop(site.room(slug).state, event) if event else [])
