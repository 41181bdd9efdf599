"""Starting an event's file. Nothing is written until it has been read back and found to say what it should."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from c8site.club.folder import enclosing_root, event_slug
from c8site.editing import actions, lost_results
from c8site.editing.read_back import not_read_back
from c8site.editing.typed import Typed, field
from c8site.formats.kinds import is_yaml
from c8site.load import Loaded, evaluate, load
from c8site.model import Event, Player, Round
from c8site.names import name_key
from c8site.parse.event import with_defaults
from c8site.parse.keys import SETTINGS
from c8site.problems import Place, Problems, refuse
from c8site.room.state import Room
from c8site.storage import create_file, display_path, require_ending
from c8site.wording import quoted

_NOT_COPIED = ("name", "date", "seed", "finished")


def new_event(path: Path, typed: Typed, players: Iterable[str | Player] = (), like: Event | None = None) -> Loaded:
    """Starts an event's file, dated today by default. The settings of `like` fill in for those not typed."""
    require_ending(path)
    copied = [key for key in SETTINGS if like and key.key in like.stated and key.key not in _NOT_COPIED]
    settings = with_defaults({key.attribute: getattr(like and like.settings, key.attribute) for key in copied}, "")
    event = Event(settings, place=Place(display_path(path)), stated={key.key: field(key.key) for key in copied})
    event = actions.change_settings(event, {"date": datetime.date.today().isoformat(), "seed": "", **typed})
    event = actions.add_players(event, players := list(players))
    names = [name for player in players if (name := player if isinstance(player, str) else player.name).strip()]
    if twice := [name for name, times in Counter(map(name_key, names)).items() if times > 1]:
        name = next(name for name in reversed(names) if name_key(name) == twice[0])
        message = f"{quoted(name)} is already listed. Delete one, or add an initial to tell two people apart."
        raise refuse(field("players"), "given-twice", message)
    evaluate(path, event, Problems()).require_valid()
    return create(path, event, event.stated)


def create(path: Path, event: Event, stated: Collection[str]) -> Loaded:
    loaded = as_new_file(path, event, stated)
    create_file(path, loaded.data)
    lost_results.forget(path)
    if (root := enclosing_root(path.absolute().parent)) and (room := Room(root, event_slug(path))).version:
        room.start_over()  # it belonged to an earlier event of this name
    return loaded


def as_new_file(path: Path, event: Event, stated: Collection[str]) -> Loaded:
    """Gives an event's file without writing it. The name and the seed are spelt out, so renaming changes no draw."""
    stated = {*stated, "name", "seed"}
    if is_yaml(path):
        from c8site.formats.yaml.create import event_text

        data = event_text(event, stated).encode()
    else:
        from c8site.formats.workbook.create import make_workbook

        data = make_workbook(event, stated)
    loaded = load(path, data)
    if loaded.results is None or _unnumbered(loaded.results.event) != _unnumbered(event):
        raise not_read_back(loaded, "Try the other kind of file.")
    return loaded


def _unnumbered(event: Event) -> Event:
    """The event without its tables' numbers, which a score pad adds where there were none."""
    rounds = (Round(r.number, tuple(replace(t, number=None) for t in r.tables), r.byes) for r in event.rounds)
    return replace(event, rounds=tuple(rounds))
