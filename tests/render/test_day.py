"""What a real day brings, as the pages tell it."""

import csv
import datetime as dt
import io
import re
from dataclasses import replace

import pytest

import c8site
from c8site.render.why import outlook_in_words
from c8site.rules.cut import CutOutlook
from c8site.rules.results import Results
from tests.render.days import KINDS, changed, day, site_of, text, view_of
from tests.simulate import paired, played, start

FOUR = """
round 1: [{players: [Ada, Ben], result: 2-0}, {players: [Cy, Dee], result: 2-1}]
round 2: [{players: [Ada, Cy], result: 2-0}, {players: [Ben, Dee], result: 2-1}]
"""
SEMIS = FOUR.partition("round 2")[0]


def read(source):
    return c8site.read_yaml(source)


def why(event, name):
    return view_of(event).reasons[name].text


def test_an_announcement_says_when_how_much_and_whether_there_is_room():
    facts = {"date": dt.date(2027, 1, 8), "time": dt.time(19), "fee": "£5", "sign_up": "https://example.org/?a&b"}
    event = start(list("ABCDEF"), capacity=7, **facts)
    page = text(event)
    assert "Friday 8 January 2027 · 19:00" in page and "1 of 7 places left Entry: £5 Sign up" in page
    assert b'href="https://example.org/?a&amp;b"' in site_of(event).page("events/e/index.html")
    assert "19:00 Entry: £5" in text(event, "poster.html")
    full = text(changed(start(list("ABCDGFE"), capacity=4, **facts), "B", dropped_after=0))
    assert "All 4 places are taken, with 2 on the waiting list" in full and "Join the waiting list" in full
    assert "4 players A C D G Waiting list F E" in full
    assert "Sign up" not in text(paired(event))


def test_only_a_web_address_is_linked():
    assert b"javascript" not in site_of(start(4, sign_up="javascript:alert(1)")).page("events/e/index.html")


@pytest.mark.parametrize("page", ["index.html", "poster.html"])
def test_an_announcement_does_not_guess_the_rounds(page):
    assert not re.search(r"\d Swiss round", text(start(9), page))
    assert "5 Swiss rounds" in text(start(9, rounds=5), page) and "4 Swiss rounds" in text(paired(start(9)), page)


def test_check_in():
    event = start(list("ABCDE"))
    for name in "ABCD":
        event = changed(event, name, checked_in=True)
    assert re.search("4 checked in A B C D Not checked in yet .* E", text(event))
    view = view_of(paired(event))
    assert view.seats[-1].state == "Not checked in: see the organizer"
    assert [row.who.name for row in view.standings] == list("ABCD") and view.card.players == 4
    assert b"E," not in site_of(paired(event)).page("events/e/standings.csv")


def test_sitting_out_and_a_chosen_bye():
    view = view_of(paired(changed(played(list("ABCDE"), 1), "E", sits_out=(2,))))
    assert view.seats[-1].state == "Sits out round 2" and view.reasons["E"].rounds[-1] == (2, "Sat out")
    view = view_of(read("players: [A, B, C, D, E]\nround 1: [{bye: B}]"))
    assert view.card.progress == "Round 1 is not paired yet" and view.seats[0].state == "Not paired yet"


def test_someone_disqualified_is_not_ranked_and_no_page_says_why_or_who_avoids_whom():
    players = "players: [{name: Ada, disqualified: yes}, {name: Ben, avoid: [Cy]}, Cy, Dee]\nfinished: yes"
    site = site_of(event := read(players + FOUR))
    view = site.event("e")
    assert [(row.rank, row.who.name, row.tags) for row in view.standings[::3]] == [
        (1, "Cy", ""),
        ("–", "Ada", "not ranked"),
    ]
    assert why(event, "Ada") == "Not ranked." and "Ada" not in why(event, "Cy") + why(event, "Dee")
    for path, content in site.pages():
        assert path.startswith(("rules/", "assets/")) or not re.search(b"(?i)disqualif|avoid|dropped", content), path
    rows = list(csv.DictReader(io.StringIO(view.data["standings.csv"].decode("utf-8-sig"))))
    assert [row["ranked"] for row in rows] == ["yes", "yes", "yes", "no"] and rows[-1]["match_points"] == "6"


def test_the_seating_sheet_keeps_recorded_seats():
    event = start(list("ABCDEFGHI"), decks="draft")
    assert "not final" in text(event, "draft.html")
    for n, name in enumerate("HGFEDCBA"):
        event = changed(event, name, pod=n // 4 + 1, seat=n % 4 + 1)
    sheet = text(changed(event, "G", dropped_after=0), "draft.html")
    assert "Pod 1 H G not playing F E Pod 2 D C B A No seat yet: see the organizer I" in sheet
    assert "294 cards" in sheet and "not final" not in sheet


def test_third_place():
    head = "format: single elimination\ndraw: seeded\nthird place: yes\n"
    assert "Third place Match 4 Loser of match 1 Loser of match 2" in text(read(head + "players: [A, B, C, D]"))
    event = read(head + SEMIS)
    assert why(event, "Ben") == "Out in the semi-final: lost 0–2 to Ada. Plays for third place."
    assert [table.name for table in view_of(paired(event)).current.tables] == ["Final", "Third place"]
    assert "Round 2 · Third place" in text(paired(event), "slips.html")
    event = read(head + FOUR)
    assert why(event, "Ben").endswith("In the match for third place, won 2–1 against Dee.")
    assert "1st Ada 2nd Cy 3rd Ben Results card" in text(event) and "Rounds Semi-finals Final" in text(event)
    assert [row.tags for row in view_of(event).standings[2:]] == ["won the match for third", "lost the match for third"]
    assert text(event, "round-2.html").startswith("Final: ")


def test_a_double_elimination_ended_after_its_first_final():
    later = "round 3: [{players: [Cy, Ben], result: 2-0}]\nround 4: [{players: [Ada, Cy], result: 1-2}]"
    event = read(f"format: double elimination\nfinished: yes{FOUR}{later}")
    assert [who.name for who in view_of(event).card.winners] == ["Cy"]
    assert why(event, "Ada").endswith("their last match decides: lost 1–2 to Cy.")
    assert why(event, "Ben").startswith("Out in the losers' final")


def test_a_running_double_elimination_says_who_is_unbeaten():
    view = view_of(read(f"format: double elimination\nplayers: [Dee, Cy, Ben, Ada]{FOUR}"))
    assert [row.tags for row in view.standings] == ["unbeaten", "one loss", "one loss", "out in round 2"]
    assert [row.tags for row in view.standings_after(1)] == ["unbeaten", "unbeaten", "one loss", "one loss"]


def test_tables_without_numbers_get_the_spare_ones_and_slips_ask_who_drops():
    event = read("round 1: [{players: [A, B]}, {table: 1, players: [C, D]}]")
    assert re.search("Table 1 .* I am dropping C D .*Table 2 .* A B", text(event, "slips.html"))
    assert "A 2 B" in text(event, "pairings.html") and b"1,2,A,playing" in view_of(event).data["matches.csv"]


@pytest.mark.parametrize(
    ("chances", "sentence"),
    [
        ("in in in", "Win, draw or lose, you are in."),
        ("in in depends", "Win or draw and you are in. Lose, and it depends on other tables."),
        ("in depends out", "Win and you are in. Draw, and it depends on other tables. Lose and you are out."),
        ("depends out out", "Win, and it depends on other tables. Draw or lose and you are out."),
        ("depends depends depends", "Win, draw or lose, it depends on other tables."),
        ("out out out", "Even a win will not get you in."),
    ],
)
def test_the_outlook_in_words(chances, sentence):
    assert outlook_in_words(CutOutlook(*chances.split()), others_playing=True) == sentence


def test_the_outlook_is_on_the_page_with_what_it_assumes():
    event = read(f"top cut: 2{FOUR}round 3: [{{players: [Ada, Dee], result: 2-0}}, {{players: [Ben, Cy]}}]")
    said = "For the top 2: Win and you are in. Draw, and it depends on how ties are broken. Lose and you are out."
    assert view_of(event).outlook("Cy") == f"{said} This assumes no further drops or forfeits." and said in text(event)
    assert view_of(event).outlook("Ada").startswith("For the top 2: You are in.")
    assert b"outlook" not in view_of(event).data["standings.csv"]


def test_open_pages_hear_of_whatever_they_show():
    event = paired(start(list("ABCDE")))
    versions = [
        event,
        changed(event, "A", dropped_after=1),
        changed(event, "A", sits_out=(2,)),
        replace(event, settings=replace(event.settings, minutes=40)),
        replace(event, settings=replace(event.settings, fee="£1")),
    ]
    assert len({site_of(one).page("events/e/version.json") for one in versions}) == len(versions)


def test_an_event_keeps_every_address_to_its_end():
    early, late = ({path for path, _ in site_of(played(8, n, decks="draft")).pages()} for n in (0, 99))
    assert early < late and "events/e/clock.html" in late
    assert "The event is over" in text(played(4), "slips.html")


@pytest.mark.parametrize("seed", range(len(KINDS)))
def test_every_moment_of_a_day_reads_well(seed):
    slips = r"\bNone\b|(?<![\d–−])1 (players|others|tables|rounds|match points)\b|\.\.|\bin \.|\bround 0|&\w+;"
    for event in day(seed):
        page = text(event)
        assert not re.search(slips, page), page
        view = view_of(event)
        assert all(reason.text for reason in view.reasons.values()) or not event.rounds
        assert sorted(row.who.name for row in view.standings) == sorted(
            Results(event).players.keys() - Results(event).never_came
        )
