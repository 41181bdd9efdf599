"""The roles that a column can have in an import, and what a header or a heading suggests, in several languages."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from c8site.formats.workbook.layout import title_of
from c8site.formats.workbook.read.headers import PLAYER_COLUMNS, header_meaning
from c8site.model import MOST_ROUNDS
from c8site.names import in_plain_letters, squash
from c8site.parse.round_names import is_stage, round_in_heading, round_number
from c8site.problems import Place, refuse
from c8site.wording import did_you_mean, listed, quoted

Shape = Literal["match list", "wall chart", "crosstable", "placings", "list of players"]  # the fullest first
SHAPES: tuple[Shape, ...] = get_args(Shape)

SEATS = tuple(f"Player {n}" for n in range(1, 9))
GAMES = tuple(f"Game {n}" for n in range(1, 10))
WALL_ROUNDS = tuple(f"Round {n}" for n in range(1, MOST_ROUNDS + 1))
WINNER, LOSER = -1, -2  # in place of a seat, in a header such as "Winner's score"

_ABOUT_EVENT = ("Event", "Date", "Season")
_ABOUT_PLAYER = ("Name", "Last name", "Shown as")
_PER_PLAYER = (*_ABOUT_PLAYER, "Place", "Points")
ROLES: dict[Shape, tuple[str, ...]] = {
    "match list": (
        *("Player 1", "Player 2", "Wins 1", "Wins 2", "Draws", "Result", "Winner", "Loser", "Round", "Table"),
        *(*_ABOUT_EVENT, "Both players", "Last name 1", "Last name 2"),
        *("Forfeit", "Game points 1", "Game points 2", "Cards 1", "Cards 2", "Sudden death", "Deck owner", "Slot"),
        *("Player", "Wins", "Game points", "Cards", *GAMES),  # with a row a seat
        *(f"{role} {n}" for n in range(3, 9) for role in ("Player", "Wins", "Game points", "Cards")),
    ),
    "placings": (*_PER_PLAYER, "Wins", "Draws", *_ABOUT_EVENT),
    "crosstable": (*_PER_PLAYER, "Number", "Opponent", *_ABOUT_EVENT),
    "wall chart": (*_PER_PLAYER, "Number", *_ABOUT_EVENT, *WALL_ROUNDS),
    "list of players": _ABOUT_PLAYER,
}
_ALL_ROLES = tuple(dict.fromkeys(("Ignore", *(role for roles in ROLES.values() for role in roles))))


def may_repeat(role: str, shape: Shape) -> bool:
    """Tells whether several columns can have a role. Placings may have a column for each event, or for each place."""
    is_wide = shape == "placings" and role in ("Name", "Place")
    return role in ("Ignore", "Event", "Opponent", "Round", *WALL_ROUNDS) or is_wide


# "Round" in the languages whose headings and wall charts are read too.
_ROUND_WORDS = "runde ronde ronda rond rodada runda turno kolo тур"
_ANY_ROUND = f"(?:{_ROUND_WORDS.replace(' ', '|')})"
# A header's role is the first of these that has one of its words.
_WORDS = {
    "Date": "date datum fecha data dato paivamaara timestamp дата 日付 日期 날짜",
    "Season": "season saison temporada stagione seizoen sezon kausi",
    "Round": f"round rd rnd {_ROUND_WORDS} tour kolejka kierros jornada spieltag раунд",
    "Table": "table tbl board bo tisch brett mesa tavolo tafel bord stol poyta",
    "Place": "place placing placement rank ranking rk pos position standing finish pl plc platz rang classement clt "
    "puesto posicion lugar posizione posto posicao colocacao plaats miejsce poradi plass placering sija место 順位 "
    "排名 名次 순위",
    "Result": "result results res outcome ergebnis resultat resultado risultato uitslag wynik tulos результат 結果",
    "Draws": "draws draw drawn tie ties d remis unentschieden empates",
    "Losses": "losses loss lost l niederlagen derrotas defaites",
    "Points": "points point pts pt mp tot punkte pkt punkt puntos punti pontos punten punkty poeng poang pisteet очки",
    "Wins": "wins win won w score scores games gw goals sets legs frames siege spiele satze "
    "victorias victoires vitorias vittorie marcador",
    "Event": "event tournament tourney draft night competition edition turnier tournoi torneo torneio toernooi evento "
    "турнир 大会名 대회명",
    "Last name": "last surname lastname family nachname apellido apellidos cognome achternaam nazwisko",
    "Name": "name names player players p participant participants entrant competitor first firstname tag gamertag "
    "handle nick nickname username user team spieler teilnehmer vorname joueur nom prenom jugador nombre giocatore "
    "nome jogador speler naam gracz zawodnik imie hrac jmeno spiller navn spelare namn pelaaja nimi игрок имя фио "
    "名前 選手 氏名 姓名 选手 이름 선수",
    "Number": "no nr num number sno snr pair #",
}
_ROLE_OF = {in_plain_letters(word): role for role, words in reversed(_WORDS.items()) for word in words.split()}
_SIDES = {
    1: "1 a one home white heim weiss blancas blancs bianco brancas wit local thuis",
    2: "2 b two away black opponent opponents opp gast schwarz gegner negras noirs nero pretas zwart visitante "
    "uit adversaire oponente rival avversario tegenstander",
    WINNER: "winner winners winning victor sieger gewinner vainqueur gagnant ganador vincitore vencedor winnaar "
    "voittaja",
    LOSER: "loser losers losing verlierer perdant perdedor perdente verliezer",
}
_SIDE_OF = {word: side for side, words in _SIDES.items() for word in words.split()}
_FILLERS = re.compile("id|final|match|total|full|text|display|short|gamer|game|of|the|s|csv")
_FOREIGN_ROUND = re.compile(rf"\b([0-9]{{1,2}})(?:\.|[^\W\d]{{1,3}}) ?{_ANY_ROUND}\b|\b{_ANY_ROUND} ?([0-9]{{1,2}})\b")
_AFTER = re.compile(r"\b(nach|na|apres|despues|tras|dopo|apos|efter|po|после)\b")  # as in a title of standings
_ROUND_COLUMN = re.compile(
    r"第?([0-9]{1,2})(?:\.?| ?тур|回戦|轮)"
    rf"|(?:r|rd|rnd|round|{_ANY_ROUND}|opp(?:onent)?|res(?:ult)?|score)"
    r"[ ._]*([0-9]{1,2})(?![0-9]).*",
    re.I,
)


class TitleMeaning(NamedTuple):
    """What a header seems to say."""

    role: str = ""  # with no seat: `Wins` for "Away score"
    seat: int = 0  # from 1, or WINNER or LOSER
    is_id: bool = False  # it may hold a code, and another column the name


@lru_cache(maxsize=4096)
def read_title(title: str) -> TitleMeaning:
    """Reads a header. Each of its words must be known, so "Player 1 deck" suggests nothing."""
    if len(title) > 60:
        return TitleMeaning()
    field, number = header_meaning(title) or ("", 0)
    if field in ("gamepoints", "cards", "suddendeath", "deckowner", "slot", "forfeit"):
        return TitleMeaning(title_of((field, 0), False), number)
    if field == "game":
        return TitleMeaning(f"Game {number}")
    if PLAYER_COLUMNS.get(squash(title)) == "shown as" and "display" not in squash(title):
        return TitleMeaning("Shown as")
    words = re.findall(r"[^\W\d_]+|[0-9]+|#", in_plain_letters(re.sub(r"(?<=[a-z]{2})(?=[A-Z])|\(.*\)", " ", title)))
    if len(words) == 2 and words[0] in ("set", "leg", "frame", "satz") and f"Game {words[1]}" in GAMES:
        return TitleMeaning(f"Game {words[1]}")
    seats = [_SIDE_OF[word] for word in words if word in _SIDE_OF]
    if words[:2] in (["winner", "1"], ["loser", "1"]):  # the first of a pair, in a list that has doubles too
        seats = seats[:1]
    rest = [word for word in words if word not in _SIDE_OF and not _FILLERS.fullmatch(word)]
    found = {_ROLE_OF.get(word) for word in rest}
    if None in found or len(seats) > 1:
        known = TitleMeaning(field.replace("player", "name").capitalize(), number)
        return TitleMeaning("Name", WINNER) if field == "winner" else known
    role = next((role for role in _WORDS if role in found), "")
    if not role and ((seats and words[0] not in ("1", "2", "a", "b")) or "total" in words):
        role = "Name" if seats else "Points"
    if role == "Place" and "last" in words:  # the time before
        role = ""
    if role == "Name" and "Number" in found:
        role = "Number"
    return TitleMeaning(role, seats[0] if seats and role else 0, "id" in words)


def round_of(heading: str) -> str:
    """Gives the round that a heading starts, if any. It may be in another language: `6. Runde am 12. Oktober`."""
    if round_in_heading(heading) or is_stage(heading):
        return heading
    found = _FOREIGN_ROUND.search(key := in_plain_letters(heading[:120]))
    return f"Round {found[1] or found[2]}" if found and not _AFTER.search(key) else ""


def round_of_column(title: str) -> int | None:
    """Gives the round that a wall chart's header stands for: `3`, `Rd 3` or `Opponent 3`."""
    found = _ROUND_COLUMN.fullmatch(title)
    return int(found[1] or found[2]) if found else round_number(title)


def read_role(text: str) -> str:
    """Reads a role as the organizer has typed it."""
    role = next((role for role in _ALL_ROLES if squash(role) == squash(text)), None)
    if role is None:
        usual = [role for role in _ALL_ROLES if not re.search("[3-9]|[0-9]{2}", role)]
        advice = did_you_mean(text, _ALL_ROLES, f"Use {listed(usual, 'or', 50)}.")
        raise refuse(Place(field="column"), "bad-value", f"{quoted(text)} is not a role.", advice)
    return role


def read_shape(text: str) -> Shape:
    """Reads a shape as the organizer has typed it."""
    words: dict[str, Shape] = {"matches": "match list", "players": "list of players", "places": "placings"}
    shape = next((shape for shape in SHAPES if squash(shape) == squash(text)), words.get(squash(text)))
    if shape is None:
        advice = f"Use {listed(map(quoted, SHAPES), 'or')}."
        raise refuse(Place(field="shape"), "bad-value", f"{quoted(text)} is not a shape.", advice)
    return shape
