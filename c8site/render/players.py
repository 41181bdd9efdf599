"""The pages that look across events: players and seasons."""

from collections import Counter
from collections.abc import Iterator, Mapping
from types import SimpleNamespace as View

from c8site.club.load import Club, Who
from c8site.club.model import Scoring
from c8site.club.people import slug
from c8site.club.seasons import Entry, league, meetings
from c8site.club.seasons import entries as entries_of
from c8site.names import name_key, unaccented
from c8site.render.frame import Frame, Page
from c8site.render.sentences import line_in_words
from c8site.rules.standings import record_of
from c8site.wording import counted, listed, ordinal


def people_pages(frame: Frame, club: Club, cards: Mapping[str, View]) -> Iterator[Page]:
    careers: dict[str, list[tuple[str, Entry]]] = {}  # newest first, with the name used in each event
    for event in reversed(club.events):
        for name, entry in entries_of(event.slug, event.results).items():
            careers.setdefault(event.who[name].slug, []).append((name, entry))
    everyone = {address: Who(club.names[address], address) for address in careers}
    who_in = {event.slug: event.who for event in club.events}
    summaries = []
    for address in sorted(careers, key=lambda address: (unaccented(club.names[address]), address)):
        career, who = careers[address], everyone[address]
        met: dict[str, Counter[str]] = {}
        for _, entry in career:
            for (other, outcome), times in meetings(entry.lines).items():
                met.setdefault(who_in[entry.event][other].slug, Counter())[outcome] += times
        wins, losses, draws = record_of([line for _, entry in career for line in entry.lines])
        played = [(name, entry) for name, entry in career if entry.lines]
        titles = sum(entry.place == 1 and cards[entry.event].status == "finished" for _, entry in played)
        summary = View(who=who, events=len(played), titles=titles, wins=wins, losses=losses, draws=draws)
        summaries.append(summary)
        yield frame.page(
            f"players/{address}/index.html",
            "player.html",
            who.name,
            f"{counted(len(played), 'event')}; won {wins}, lost {losses}, drew {draws}.",
            player=summary,
            results=[
                View(
                    event=cards[e.event],
                    place=e.place if e.lines else None,
                    record="–".join(map(str, record_of(e.lines))),
                )
                for _, e in career
            ],
            latest=[
                View(event=cards[entry.event], rounds=[(line.round, line_in_words(line, name)) for line in entry.lines])
                for name, entry in played[:1]
            ],
            rivals=[
                (everyone[other], tally.total(), tally["beaten"], tally["lost to"], tally["drawn"])
                for other, tally in sorted(met.items(), key=lambda item: (-item[1].total(), item[0]))
            ],
        )
    yield frame.page("players/index.html", "players.html", "Players", players=summaries)
    yield from _season_pages(frame, club, cards, careers, everyone)


def _season_pages(
    frame: Frame,
    club: Club,
    cards: Mapping[str, View],
    careers: Mapping[str, list[tuple[str, Entry]]],
    everyone: Mapping[str, Who],
) -> Iterator[Page]:
    seasons: dict[str, list[View]] = {}
    for card in reversed(list(cards.values())):
        if card.season:
            seasons.setdefault(name_key(card.season), []).append(card)
    scorings = {name_key(name): scoring for name, scoring in club.settings.seasons.items()}
    summaries = []
    for key, events in seasons.items():
        name, scoring = events[0].season, scorings.get(key, Scoring())
        finished = {card.slug for card in events if card.status == "finished"}
        entries = {who: [entry for _, entry in career if entry.event in finished] for who, career in careers.items()}
        rows = [
            View(
                rank=row.rank,
                who=everyone[row.person],
                total=row.total,
                scores=[(cards[event], score, event in row.counted) for event, score in reversed(row.scores.items())],
            )
            for row in league(entries, scoring)
        ]
        path = f"seasons/{slug(name)}/index.html"
        leaders = [row.who for row in rows if row.rank == 1]
        summaries.append(View(name=name, href=path, finished=len(finished), leaders=leaders))
        yield frame.page(path, "season.html", name, rows=rows, events=events, scoring=_scoring_in_words(scoring))
    if summaries:
        yield frame.page("seasons/index.html", "seasons.html", "Seasons", seasons=summaries)


def _scoring_in_words(scoring: Scoring) -> str:
    if scoring.by_place:
        places = listed((f"{points} for {ordinal(n)}" for n, points in enumerate(scoring.by_place, 1)), most=99)
        how = f"Points go by place: {places}. Players who share a place each get its points."
    else:
        how = f"A match win or a bye earns {counted(scoring.win, 'point')} and a draw {scoring.draw}, in every round."
    best = f"Each player's best {scoring.best} count" if scoring.best else "All of them count"
    return f"{how} Only finished events are scored. {best}. Equal totals share a rank."
