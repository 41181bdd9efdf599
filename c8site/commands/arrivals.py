"""The players that `--players` and `--players-from` name."""

from pathlib import Path

from c8site.editing.typed import field
from c8site.formats.kinds import EVENT_ENDINGS
from c8site.load import load
from c8site.model import Player
from c8site.names import name_key
from c8site.parse.values import split_list
from c8site.problems import Problems, Refused
from c8site.storage import display_path, read_bytes
from c8site.wording import quoted


def read_arrivals(typed: str | None, source: Path | None, column: str | None, problems: Problems) -> list[Player]:
    players = _from_file(source, column or "", problems) if source else []
    if problems.failed:
        raise Refused(problems)
    return players + [Player(name, place=field("players")) for name in split_list(typed or "")]


def _from_file(path: Path, column: str, problems: Problems) -> list[Player]:
    earlier = load(path) if path.suffix.lower() in EVENT_ENDINGS and not column else None
    if earlier and earlier.event and earlier.event.players:
        # What belongs to the person carries over, and what belongs to that day does not.
        return [Player(p.name, table=p.table, shown_as=p.shown_as, place=p.place) for p in earlier.event.players]
    if earlier and path.suffix.lower() != ".xlsx":
        earlier.require_valid()
        return []
    from c8site.formats.signup import read_names

    players: dict[str, Player] = {}
    for name in read_names(read_bytes(path), display_path(path), problems, column):
        player = Player(name.text, place=name.place)
        if (first := players.setdefault(name_key(name.text), player)) is not player:
            message = f"{quoted(name.text)} is also at {first.place.within}, and is entered once."
            advice = "If they are two people, add the other with an initial."
            problems.warn(name.place, "given-twice", f"{message} {advice}")
    return list(players.values())
