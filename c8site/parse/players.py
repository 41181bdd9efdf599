"""Reads the list of players, and finds a typed name in it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from c8site.model import COLORS, Card, Player, Round
from c8site.names import name_key, nearest_choice, squash
from c8site.parse import limits
from c8site.parse.keys import PLAYER_KEYS, Key
from c8site.parse.tree import Fields, Node, Text, is_blank
from c8site.parse.values import ValueReader, is_placeholder, read_value
from c8site.problems import IgnorableAdvice, ListedTwiceAdvice, Problems, Suggestion, column_letters
from c8site.wording import did_you_mean, listed, quoted

_SPELT = ("name", *(key.key for key in PLAYER_KEYS))
_KNOWN = {*map(squash, _SPELT), "colours"}
_SUGGESTIONS = 40  # each one compares with every player, so a file of nothing but strangers gets only so many
_BYE = re.compile(
    r"\W*(?:(?:allott?ed|allocated|assigned|auto(?:matic)?|requested|pairing"
    r"|(?:full|half|zero)\W?point|has a|gets a)\W+)*"
    r"(?:bye|freilos|spielfrei|no opponent)(?:\W*(?:round|win|[0-9]{1,2}))?\W*"
)
# A place kept free, or a name with a list's comma, a key or a drop left in it.
_NO_NAME = re.compile(
    r"^\W*(?:tb[acd]|empty|vacant|(?:open|free) (?:slot|spot|seat))\W*$|^\?+$|^name:\S|\w[,;]$|\w; \w"
    r"|[(–-] ?(?:drop(?:ped)?|withdr[ae]wn?|cancell?ed)\b"
)
_TWO_NAMES = re.compile(r"\w(?: (?:and|&|\+|vs?\.?|und) | ?/ ?|\s*[\r\n]\s*)[^\W\d]")
_COMMA = re.compile(r"\w, ?(?!(?:jr|sr|ii|iii|phd|md)\b)[^\W\d]", re.I)
_HEADING = re.compile(
    r"(?:group|pod|team|division|table|flight|section|pool|round|day|week) (?:[a-h]|[0-9]{1,2}|one|two|three)"
    r"|(?:u-?|under[ -]|over[ -])[0-9]{1,2}'?s?|reserves|wait(?:ing)?[ -]?list|late|(?:un|not )?paid|advanced"
    r"|morning|afternoon|evening|men|women|ladies|boys|girls|.*:"
)


@lru_cache(maxsize=8192)
def could_be_heading(name: str) -> bool:
    """Tells whether an entry in a list of players is more likely a heading, as `Group A` or `Under 12s` is."""
    return _HEADING.fullmatch(name_key(name).strip("-–—=*_#~ ")) is not None


@lru_cache(maxsize=4096)
def is_bye(text: str) -> bool:
    """Whether an opponent's name stands for none: `BYE`, `(bye)`, `allotted bye`."""
    return len(text) < 40 and _BYE.fullmatch(name_key(text)) is not None


class Roster:
    """An event's players, as its file lists them. With no list, whoever is named in a round is added."""

    def __init__(self, node: Node | None, values: ValueReader, known: Iterable[Player] = ()) -> None:
        self.values = values
        self.players = {name_key(player.name): player for player in known}
        self._guesses: dict[str, str | None] = {}
        self._typed: dict[str, str] = {}  # by name, with any line break that the entry had
        entries = values.items(node, '"players"', "[Ada, Ben, Cy, Dee]")
        for entry in entries:
            if not is_blank(entry) and (player := _player(entry, values)):
                self._add(player, entry)
                typed = entry.values["name"] if isinstance(entry, Fields) else entry
                self._typed[player.name] = typed.text if isinstance(typed, Text) else player.name
        self.listed = bool(self.players)
        self._shown = {name_key(p.shown_as): p for p in self.players.values() if p.shown_as}
        for key, player in self.players.items():
            if player.avoid:
                reported = len(values.problems)
                avoid = self._avoided(player)
                unread = player.unread | {"avoid"} if len(values.problems) > reported else player.unread
                self.players[key] = replace(player, avoid=avoid, unread=unread)

    def warn_of_odd_names(self, rounds: Iterable[Round]) -> None:
        """Warns of an entry that may be two people or a heading, until it has played a match.

        Where many entries are of one such form, as in a list of teams or of `Moss, Tia`, that is how the names go.
        """
        played = {name for round_ in rounds for table in round_.tables if table.has_outcome for name in table.players}
        two = "counts as one player. If it is two, give each an entry of their own."
        heading = "counts as a player. If it is a heading, delete it."
        for is_odd, fault in ((_TWO_NAMES.search, two), (_COMMA.search, two), (could_be_heading, heading)):
            odd = [name for name, typed in self._typed.items() if is_odd(typed)]
            for name in odd if len(odd) * 2 <= len(self._typed) else ():
                if name not in played and (player := self.players.get(name_key(name))):
                    own = [IgnorableAdvice(name)] if player.place.sheet and is_odd is could_be_heading else []
                    self.values.problems.warn(player.place, "bad-name", f"{quoted(name)} {fault}", *own)

    def _avoided(self, player: Player) -> tuple[str, ...]:
        """Finds the players whom this one avoids.

        In a workbook the column may be the organizer's own, so what does not fit is only a warning.
        """
        place = player.place_of("avoid")
        report = self.values.problems.warn if place.sheet else self.values.problems.error
        names = []
        together = ", ".join(player.avoid)  # one name may hold a comma
        for typed in [together] if name_key(together) in self.players else player.avoid:
            other = self.players.get(name_key(typed)) or self._shown.get(name_key(typed))
            if other is None and not is_placeholder(typed):
                guess = self._guess(typed)
                advice = Suggestion(typed, guess) if guess else "Enter listed names, with commas between them."
                own = (
                    [IgnorableAdvice(f"{place.sheet}!{column_letters(place.column)}")]
                    if place.sheet and not guess
                    else []
                )
                fault = f"no player is called {quoted(typed)}."
                report(place, "unknown-player", fault, advice, *own)
            elif other and other.name == player.name:
                report(place, "bad-value", f"{player.name} can't avoid themselves. Enter someone else, or clear it.")
            elif other:
                names.append(other.name)
        return tuple(dict.fromkeys(names))

    def _guess(self, typed: str) -> str | None:
        if typed not in self._guesses:
            names = (player.name for player in self.players.values())
            self._guesses[typed] = nearest_choice(typed, names) if len(self._guesses) < _SUGGESTIONS else None
        return self._guesses[typed]

    def means_bye(self, node: Node) -> bool:
        return isinstance(node, Text) and is_bye(node.text) and name_key(node.text) not in self.players

    def _add(self, player: Player, node: Node) -> None:
        key = name_key(player.name)
        if key == "bye":
            self.values.fail(
                node, "bad-name", 'nobody may be called "BYE". Byes go in the rounds, not the player list.'
            )
        elif key in ("-", "–", "—"):
            self.values.fail(node, "bad-name", "a dash is not a name. Enter one, or clear it.")
        elif other := self.players.get(key):
            self.values.fail(
                node,
                "given-twice",
                f"{quoted(player.name)} is already listed, as {quoted(other.name)} ({other.place.within}).",
                ListedTwiceAdvice(player.name),
            )
        else:
            if is_bye(player.name):
                message = f'{quoted(player.name)} counts as a player. For a bye, delete it, and put "BYE" in the round.'
                self.values.problems.warn(node.place, "bad-name", message)
            elif _NO_NAME.search(key):
                message = f"{quoted(player.name)} counts as a player's name, and is paired."
                self.values.problems.warn(node.place, "bad-name", f"{message} Leave only a name here, or delete it.")
            self.players[key] = player
            limits.PLAYERS.check(len(self.players), node.place)

    def _matching(self, typed: str) -> list[Player]:
        """Lists the players whom this text could mean, by name or by `shown as`."""
        # A pasted name keeps the apostrophe that stops a spreadsheet from taking it for a formula.
        keys = name_key(typed), name_key(typed).removeprefix("'")
        return [player for key in keys if (player := self.players.get(key) or self._shown.get(key))]

    def find(self, node: Node | None) -> str | None:
        """Gives the listed spelling of a typed name.

        A misspelling is reported, and the likeliest name is given, so that the other checks can go on.
        """
        if isinstance(node, Text) and (player := self.players.get(name_key(node.text))):
            return player.name
        typed = self.values.name(node)
        if node is None or typed is None:
            return None
        if matching := self._matching(typed):
            return matching[0].name
        if not self.listed:
            self._add(Player(typed, place=node.place), node)
            return typed
        guess = self._guess(typed)
        advice = Suggestion(typed, guess) if guess else "Check the spelling, or add them to the players."
        self.values.fail(node, "unknown-player", f"no player is called {quoted(typed)}.", advice)
        return guess or typed

    def find_among(self, node: Node | None, seated: list[str], what: str) -> str | None:
        """Gives the listed spelling of a name that must be of someone at this table, such as its winner."""
        if node is None:
            return None
        if isinstance(node, Text) and (player := self.players.get(name_key(node.text))) and player.name in seated:
            return player.name
        typed = self.values.name(node, what)
        if typed is None or (is_placeholder(typed) and name_key(typed) not in self.players):
            return None
        for player in self._matching(typed):
            if player.name in seated:
                return player.name
        if typed not in self._guesses:  # else it is the same misspelling as in the seats
            advice = did_you_mean(typed, seated, f"Enter {listed(seated, 'or')}.")
            self.values.fail(node, "not-at-table", f"{what} is {quoted(typed)}, who is not at this table.", advice)
        else:
            self.values.misreads += 1
        return None


def _player(node: Node, values: ValueReader) -> Player | None:
    if not isinstance(node, Fields):
        name = values.name(node)
        return Player(name, place=node.place) if name else None
    fields = node.values
    before = values.misreads
    values.only(node, _KNOWN, _SPELT, "something that a player can have")
    name = values.name(fields.get("name"))
    if name is None:
        if values.misreads == before:
            values.fail(node, "bad-name", "this player has no name. Enter one.")
        return None
    in_cards = ValueReader(Problems())  # a fault in a deck list must not hold up the results
    facts, places, unread = {}, {}, set()
    for key in PLAYER_KEYS if len(fields) > 1 else ():
        given = fields.get(squash(key.key)) or (fields.get("colours") if key.kind == "colors" else None)
        reader = in_cards if key.kind in ("colors", "cards") else values
        if given and (value := read_player_key(key, given, reader)) is not None:
            facts[key.attribute], places[key.key] = value, given.place
        elif not is_blank(given):
            unread.add(key.key)
    player = Player(name, **facts, place=node.place, places=places, unread=frozenset(unread))
    for problem in in_cards.problems:
        values.problems.warn(problem.place, "deck-list", f"in {name}'s cards, {problem.fault}", *problem.advice)
    return player


def read_player_key(key: Key, node: Node, values: ValueReader) -> Any:
    """Reads the value of one of a player's keys."""
    reader = {"colors": _colors, "cards": _cards}.get(key.kind)
    return reader(node, values) if reader else read_value(key, node, values)


def _colors(node: Node | None, values: ValueReader) -> tuple[str, ...]:
    parts = [node] if isinstance(node, Text) else values.items(node, "the colours", "[red, blue]")
    text = " ".join(values.name(part, "a colour") or "" for part in parts).lower()
    colors = tuple(dict.fromkeys(word for word in re.findall(r"[^\W_]+", text) if word != "and"))
    for color in colors:
        if node and color not in COLORS:
            advice = did_you_mean(color, COLORS, f"Use {listed(COLORS, 'or')}.")
            values.fail(node, "bad-value", f"{quoted(color)} is not a colour.", advice)
    return colors


def _cards(node: Node | None, values: ValueReader) -> tuple[Card, ...]:
    cards = []
    for entry in values.items(node, "a deck or pool", "[{card: Name, colors: [red], count: 2}]"):
        if not isinstance(entry, Fields):
            entry = Fields({"card": entry}, entry.place)
        fields = entry.values
        values.only(entry, ("card", "colors", "colours", "count"), ("card", "colors", "count"), "a card's key")
        if name := values.name(fields.get("card"), "a card"):
            count = values.number(fields.get("count"), f"the count of {quoted(name)}", 0, 999)
            colors = _colors(fields.get("colors") or fields.get("colours"), values)
            cards.append(Card(name, colors, 1 if count is None else count, entry.place))
        elif any(not is_blank(value) for value in fields.values()):
            values.fail(entry, "bad-value", "a card has no name. Enter one.")
    return tuple(cards)
