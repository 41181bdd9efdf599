import re
from pathlib import Path

import pytest

from c8site.editing import actions
from c8site.editing.pairing import due_pairing
from c8site.problems import Refused
from c8site.web import from_phones
from c8site.web.room.forms import NAMELESS_PER_MINUTE, PER_MINUTE
from tests.helpers import c8, editing, tree, write
from tests.web.browsers import Phone, room_app, site_of, value, words

PLAYERS = "players: [Ada, Ben, Cy, {name: Dee Real, shown as: Dee, avoid: Ada}]\n"
ROUND = "round 1:\n- {table: 1, players: [Ada, Ben], deck owner: Ada}\n- {table: 2, players: [Cy, Dee Real]}\n"


def start(text=PLAYERS + ROUND, *names):
    write("events/e.yaml", text)
    app = room_app()
    return site_of(app), *(Phone(app, name) for name in names)


def recorded(site, table=1):
    return site.event("e").event.rounds[0].tables[table - 1]


def waiting(site):
    return {each.table.number: each for each in from_phones.waiting_reports(site, "e")}


def accept(site, table=1, version=0):
    its = waiting(site)[table]
    return from_phones.accept_report(site, "e", its.table.key, its.versions[version].key, "a test")


def approve_all(site):
    for name, claim in site.room("e").state.claims.items():
        site.room("e").approve(name, claim.phone)


def test_a_phone_shows_the_table_the_deck_and_the_clock():
    _, ben = start(PLAYERS + ROUND, "Ben")
    assert "Table 1 Round 1, against Ada Ada’s deck. Ben goes first. 50:00 not started" in words(ben.page())


def test_a_name_is_held_by_one_phone_until_it_is_released():
    site, ada, other = start(PLAYERS + ROUND, "Ada", None)
    assert "Another phone holds the name Ada" in words(other.send("claim", name="Ada"))
    assert "holds a name already" in words(ada.send("claim", name="Ben"))
    ada.report(score="2-0")
    table = value(ada.page(), "table")
    site.room("e").release("Ada")
    assert waiting(site) == {} and ada.send("report", table=table, score="2-0").status_code == 409
    assert "Table 1" in words(other.send("claim", name="Ada"))
    assert "Who are you?" in words(other.send("leave")) and not site.room("e").state.claims


def test_a_real_name_is_neither_shown_nor_confirmed():
    site, cy, dee, other = start(PLAYERS + ROUND, "Cy", "Dee", None)
    guess = other.send("claim", name="Dee Real")
    assert guess.text == other.send("claim", name="Nobody Else").text
    for name in ("score", "wins0"):
        right, wrong = (words(cy.report(**{name: typed})) for typed in ("Dee Real", "Ida Nown"))
        assert right.replace("Dee Real", "Ida Nown") == wrong
    pages = [guess, dee.report(score="0-7"), dee.report(winner="1", wins0="2"), dee.report(forfeit="1"), cy.page()]
    assert "Did not play: Dee" in words(pages[-1])
    pages += [cy.report(score="1-2"), dee.send("drop"), dee.page()]
    accept(site, 2, 1)
    assert not [
        page for page in [*pages, dee.page(), cy.page()] if "real" in words(page).lower().split() or "Real" in page.text
    ]


def test_nothing_of_the_desks_reaches_a_phone_even_when_the_file_goes_bad():
    c8("new", path := "events/e.xlsx", "--players", "Ada,Ben,Cy,Dee Real")
    c8("player", path, "--name", "Dee Real", "--shown-as", "Dee", "--avoid", "Ada")
    with editing(path) as book:
        column = (sheet := book["Players"]).max_column + 1
        sheet.cell(1, column, "Phone")
        sheet.cell(2, column, "555-0100")
    phone, answers = Phone(room_app(), "Dee"), []

    def look():
        for page in ("", "me/", "me/version", "projector.html", "nothing"):
            answers.extend(phone.get(f"{before}/events/e/{page}") for before in ("", "/_c8/state?page="))
        answers.extend([phone.get("/desk/events/e/"), phone.send("drop"), phone.send("report", score="2-0")])

    look()
    c8("pair", path, "--anyway")
    look()
    answers.append(phone.report(wins0="9", wins1="9"))
    write(path, "cut off")
    look()
    seen = " ".join(answer.text for answer in answers)
    assert "against" in seen and not re.findall(r"Real|555-0100|e\.xlsx|avoid|proposals|severity", seen)


def test_a_report_waits_until_it_is_accepted():
    site, ada, ben = start(PLAYERS + ROUND, "Ada", "Ben")
    before = tree("events")
    assert "Your report is sent Ada won 2–1 From you" in words(ada.report(score="2-1"))
    ada.report(score="2-1")
    assert "Is this right? Ada won 2–1 From Ada" in words(ben.page())
    assert "Everyone agrees" in words(ben.confirm())
    (version,) = waiting(site_of(room_app()))[1].versions
    assert version.by == ("Ada", "Ben") and tree("events") == before
    accept(site)
    assert recorded(site).wins == (2, 1) and "1st of 4" in words(ada.page())
    site.session("e", "a test").undo()
    assert waiting(site) == {}


def test_reports_that_differ_stand_side_by_side_even_with_auto_accept():
    site, ada, ben = start(PLAYERS + ROUND, "Ada", "Ben")
    site.room("e").set_auto_accept(True)
    approve_all(site)
    ada.report(score="2-0")
    assert "The reports differ Ada won 2–0 From Ada Confirm Ben won 2–1 From you" in words(ben.report(score="1-2"))
    assert len(waiting(site)[1].versions) == 2 and not recorded(site).has_outcome
    ada.report(wins0="1", wins1="2")
    assert recorded(site).wins == (1, 2) and site.session("e", "").steps()[0].device == from_phones.PHONES


@pytest.mark.parametrize("last", ["choice", "approval"])
def test_auto_accept_needs_the_organizers_choice_and_approved_claims(last):
    site, ada, ben = start(PLAYERS + ROUND, "Ada", "Ben")
    steps = {"choice": lambda: site.room("e").set_auto_accept(True), "approval": lambda: approve_all(site)}
    steps["choice" if last == "approval" else "approval"]()
    ada.report(score="2-0")
    ben.confirm()
    assert not recorded(site).has_outcome
    steps[last]()
    from_phones.record_without_asking(site, "e")
    assert recorded(site).wins == (2, 0)


def test_an_approval_is_for_the_phone_that_was_shown():
    site, ada, other = start(PLAYERS + ROUND, "Ada", None)
    shown = site.room("e").state.claims["Ada"]
    ada.send("leave")
    other.send("claim", name="Ada")
    site.room("e").approve("Ada", shown.phone)
    assert not site.room("e").state.claims["Ada"].approved


def test_a_report_that_changed_after_it_was_shown_is_neither_accepted_nor_confirmed():
    site, ada, ben = start(PLAYERS + ROUND, "Ada", "Ben")
    ada.report(score="0-2")
    shown, page = waiting(site)[1], ben.page()
    ada.report(score="2-0")
    with pytest.raises(Refused, match="changed just now"):
        from_phones.accept_report(site, "e", shown.table.key, shown.versions[0].key, "a test")
    assert ben.send("confirm", table=value(page, "table"), report=value(page, "report")).status_code == 409


@pytest.mark.parametrize(
    "edited",
    [ROUND.replace("Ada}", "Ada, result: 0-2}"), ROUND.replace("Ben", "X").replace("Cy", "Ben").replace("X", "Cy")],
)
def test_a_report_lapses_with_a_result_or_another_pairing(edited):
    site, ada = start(PLAYERS + ROUND, "Ada")
    table = value(ada.report(score="2-0"), "table")
    write("events/e.yaml", PLAYERS + edited)
    assert "so that was not sent" in words(ada.send("report", table=table, score="2-0"))
    write("events/e.yaml", PLAYERS + ROUND)
    assert waiting(site) == {}


def test_a_player_can_report_only_their_own_table():
    site, ada, cy = start(PLAYERS + ROUND, "Ada", "Cy")
    assert cy.report(table=value(ada.page(), "table"), score="2-0").status_code == 409
    assert waiting(site) == {}


def test_a_bad_save_loses_no_report_and_stops_none():
    site, ada, ben = start(PLAYERS + ROUND, "Ada", "Ben")
    ada.report(score="2-0")
    write("events/e.yaml", "players: [oops")
    assert "Everyone agrees" in words(ben.confirm())
    write("events/e.yaml", PLAYERS + ROUND)
    assert waiting(site)[1].agreed


def test_reports_and_check_ins_wait_while_the_workbook_is_open():
    c8("new", "events/e.xlsx", "--players", "Ada,Ben,Cy,Dee")
    site = site_of(app := room_app())
    site.room("e").set_auto_accept(True)
    phones = [Phone(app, name) for name in ("Ada", "Ben", "Cy", "Dee")]
    approve_all(site)

    def while_open(work):
        lock, before = write("events/~$e.xlsx", "open"), Path("events/e.xlsx").read_bytes()
        for phone in phones:
            assert work(phone).status_code == 200
        assert Path("events/e.xlsx").read_bytes() == before
        lock.unlink()
        from_phones.record_without_asking(site, "e")

    while_open(lambda phone: phone.send("check-in"))
    assert all(player.checked_in for player in site.event("e").event.players)
    site.session("e", "a test").change(lambda loaded: due_pairing(loaded).event)
    while_open(lambda phone: phone.report(score="2-1"))
    assert [recorded(site, table).wins for table in (1, 2)] == [(2, 1), (2, 1)]


def test_nobody_can_start_a_check_in_once_the_event_has_begun_without_one():
    site, ada = start(PLAYERS + ROUND, "Ada")
    assert "check me in" not in words(ada.send("check-in"))
    assert not any(player.checked_in for player in site.event("e").event.players)


@pytest.mark.parametrize("seats", range(2, 9))
def test_playing_for_points(seats):
    names = [f"P{n}" for n in range(2 * seats)]
    tables = f"[{{players: {names[:seats]}}}, {{players: {names[seats:]}}}]"
    site, phone = start(f"table size: {seats}\npoints: yes\nbest of: 1\nplayers: {names}\nround 1: {tables}", "P0")
    game = {"won0-0": "yes"} | {f"game0-{seat}": str(seat) for seat in range(1, seats)}
    refused = phone.report(**game | {"game0-1": "x7"})
    assert refused.status_code == 422 and 'value="x7"' in refused.text and 'aria-invalid="true"' in refused.text
    assert "Cards left: P0 0, P1 1" in words(phone.report(**game))
    accept(site)
    assert recorded(site).games == (("W", *range(1, seats)),)


def test_a_level_knock_out_is_asked_for_cards_and_then_sudden_death():
    site, ada = start("format: single elimination\n" + PLAYERS + ROUND, "Ada")
    level = {"wins0": "1", "wins1": "1", "cards0": "3", "cards1": "3"}
    assert "How many cards" in words(ada.report(score="1-1"))
    assert "Who won sudden death?" in words(ada.report(**level))
    assert waiting(site) == {}
    assert "Ben won 1–1 Cards at time: Ada 3, Ben 3 Sudden death: Ben" in words(ada.report(**level, sudden="1"))
    accept(site)
    assert recorded(site).sudden_death == "Ben"


def test_asking_to_drop():
    site, dee = start(PLAYERS + ROUND, "Dee")
    assert "You have asked to drop" in words(dee.send("drop")) and site.room("e").state.drops == ["Dee Real"]
    dee.send("drop", stay="yes")
    assert site.room("e").state.drops == []
    dee.send("drop")
    site.session("e", "a test").apply(lambda event: actions.drop_player(event, "Dee Real"))
    assert "You have dropped" in words(dee.page()) and site.room("e").state.drops == []


def test_each_phone_has_a_limit_of_rate():
    _, ada, ben = start(PLAYERS + ROUND, "Ada", "Ben")
    answers = [ada.send("drop").status_code for _ in range(PER_MINUTE)]
    assert answers == [200] * (PER_MINUTE - 1) + [429] and ben.send("drop").status_code == 200


@pytest.mark.parametrize(("address", "last"), [("192.0.2.251", 429), ("192.0.2.1", 409)])
def test_new_cookies_are_no_way_round_it_but_from_this_computers_own_address(address, last):
    _, ada = start(PLAYERS + ROUND, "Ada")
    ada.client.environ_base["REMOTE_ADDR"] = address
    answers = [
        Phone(ada.client.application, address=address).send("claim", name="Ada").status_code
        for _ in range(NAMELESS_PER_MINUTE + 1)
    ]
    assert answers == [409] * NAMELESS_PER_MINUTE + [last] and ada.send("drop").status_code == 200


def test_each_seat_reads_the_scores_from_its_own_side():
    def buttons(phone):
        return re.findall(r'name="score" value="(.*?)" aria-label="(.*?)">(\S+?)[ <]', phone.page().text)

    _, ada, ben = start(PLAYERS + ROUND, "Ada", "Ben")
    assert buttons(ada)[::4] == [("2-0", "2–0, Ada wins", "2–0"), ("0-2", "0–2, Ben wins", "0–2")]
    assert buttons(ben)[::2] == [
        ("0-2", "2–0, Ben wins", "2–0"),
        ("1-1", "Draw 1–1", "Draw"),
        ("2-0", "0–2, Ada wins", "0–2"),
    ]


OVER = "finished: yes\n" + PLAYERS + ROUND.replace("]}", "], result: 2-0}").replace("Ada}", "Ada, result: 2-0}")


@pytest.mark.parametrize(
    ("before", "after", "is_another"),
    [
        (PLAYERS + ROUND, "date: 2027-01-08\n" + PLAYERS, True),
        (OVER, PLAYERS, True),
        (OVER, PLAYERS + ROUND, True),
        (PLAYERS, "date: 2027-01-08\n" + PLAYERS, False),
        (PLAYERS + ROUND, "name: Spelled right\n" + PLAYERS + ROUND, False),
        (PLAYERS + ROUND, PLAYERS, False),
        (OVER, OVER.removeprefix("finished: yes\n"), False),
    ],
)
def test_claims_and_approvals_are_for_one_event_whatever_its_file_is_called(before, after, is_another):
    site, ada = start(before, "Ada")
    approve_all(site)
    write("events/e.yaml", after)
    ada.client.application = restarted = room_app()
    assert ("Who are you?" in words(ada.page())) == is_another
    assert [claim.approved for claim in site_of(restarted).room("e").state.claims.values()] == (
        [] if is_another else [True]
    )


def test_a_poll_changes_with_what_that_phone_shows():
    site, ada, ben, cy = start(PLAYERS + ROUND, "Ada", "Ben", "Cy")
    before = ben.version(), cy.version()
    ada.report(score="2-0")
    assert ben.version() != before[0] and cy.version() == before[1]
    accept(site)
    assert cy.version() != before[1]


@pytest.mark.parametrize("junk", ["", "[]", '{"claims": 3}', '{"reports": [[1]]}', "\x00\x00"])
def test_a_damaged_room_starts_empty(junk):
    write(".c8site/room/e.json", junk)
    _, ada = start(PLAYERS + ROUND, "Ada")
    assert "Table 1" in words(ada.page())


def test_changing_a_report_starts_from_what_was_sent():
    _, ada = start("points: yes\nbest of: 1\n" + PLAYERS + ROUND, "Ada")
    page = ada.report(**{"won0-0": "yes", "game0-1": "7"})
    assert value(page, "game0-1") == "7" and 'aria-label="Ada won" checked' in page.text


def test_picking_another_name_takes_back_only_this_phones_check_in():
    site, ada, ben = start(PLAYERS.replace("Ben", "{name: Ben, checked in: yes}"), "Ada", "Ben")
    for phone in (ada, ben):
        assert "You are checked in" in words(phone.send("check-in"))
        phone.send("leave")
    assert [player.name for player in site.event("e").event.players if player.checked_in] == ["Ben"]


def test_everyone_in_the_last_round_hears_about_the_cut():
    c8("new", "events/e.yaml", "--players", "A,B,C,D,E", "--rounds", 3, "--top-cut", 2, "--seed", "s")
    for tables in ((1, 2), (1, 2), (1,)):
        c8("pair")
        for table in tables:
            c8("score", "--table", table, "--result", "2-0")
    app = room_app()
    for name in "ABCDE":
        assert "For the top 2:" in Phone(app, name).page().text.split('id="now"')[1].split("</section>")[0]


def test_someone_who_drops_in_a_knock_out_is_told_so():
    players = PLAYERS.replace("Ada, Ben", "{name: Ada, dropped after: 1}, Ben")
    _, ada = start("format: single elimination\n" + players + ROUND.replace("Real]", "Real], result: 2-0"), "Ada")
    assert "Drops after round 1" in words(ada.page()) and "not joined" not in words(ada.page())


LEAGUE = f"""format: round robin
date: 2026-11-02
{PLAYERS}round 1: [{{players: [Ada, Ben]}}, {{players: [Cy, Dee Real]}}]
round 2: [{{players: [Cy, Ada]}}, {{players: [Ben, Dee Real]}}]
round 3: [{{players: [Ada, Dee Real], deck owner: Ada}}, {{players: [Ben, Cy]}}]
""".replace(", avoid: Ada", "")


def match_against(phone, name):
    return phone.get(re.search(rf'href="([^"]*)"[^>]*><span><bdi>{name}<', phone.page().text)[1])


def test_in_a_league_a_phone_reports_any_of_its_open_matches():
    site, ada, dee = start(f"days per round: 7\n{LEAGUE}", "Ada", "Dee")
    assert "3 matches to play" in words(ada.page()) and "Report the result" not in words(ada.page())
    page, before = match_against(ada, "Dee"), dee.version()
    assert (
        "Round 3, due 23 Nov 2026, against Dee Ada’s deck. Dee goes first." in words(page) and "Real" not in page.text
    )
    assert "Your report is sent" in words(ada.send("report", table=value(page, "table"), score="2-1"))
    assert "Ada round 3, due 23 Nov 2026 Confirm" in words(dee.page()) and dee.version() != before
    theirs = match_against(dee, "Ada")
    dee.send("confirm", table=value(theirs, "table"), report=value(theirs, "report"))
    accept(site)
    assert [r.number for r in site.event("e").event.rounds if r.tables[0].wins == (2, 1)] == [3]
    assert ada.send("report", table=value(page, "table"), score="2-0").status_code == 409
    c8("player", "--name", "Cy", "--dropped-after", "0")
    assert "1 match to play" in words(ada.page()) and "Cy round" not in words(ada.page())


def test_on_one_evening_a_phone_shows_the_round_in_play_and_a_stale_form_reports_no_other():
    site, ada = start(LEAGUE, "Ada")
    assert "Table 1 Round 1, against Ben 50:00" in words(first := ada.page())
    assert "Round 2, against Cy Report the result" in words(match_against(ada, "Cy"))
    before = ada.version()
    site.room("e").choose_round(3)
    assert "Table 1 Round 3, against Dee" in words(ada.page()) and ada.version() != before
    c8("score", "--players", "Ada,Ben", "--result", "2-0")
    assert ada.send("report", table=value(first, "table"), score="2-0").status_code == 409 and not waiting(site)


def test_a_new_event_under_an_old_name_has_an_empty_room():
    site, _ = start(PLAYERS, "Ada")
    Path("events/e.yaml").unlink()
    c8("new", "events/e.yaml", "--players", "Ada,Ben")
    assert site.room("e").state.claims == {}
