"""A made-up club whose names are as alike as a real one's, with doubles planted in it. The labels are model-labelled."""

import datetime
import json
import random
from pathlib import Path

# Each first name, with the short forms that people give for it.
FIRST = {
    name: shorts
    for name, *shorts in map(str.split, ["\n        Katherine Kate Katie", " Michael Mike", " Elizabeth Liz Beth", " Robert Rob Bob", " William Will Bill", " James Jim Jimmy", "\n        Christopher Chris", " Alexander Alex", " Samantha Sam", " Thomas Tom", " Daniel Dan Danny", " Jennifer Jen Jenny", " Matthew Matt", "\n        Rebecca Becky", " Joseph Joe", " Margaret Maggie", " Nicholas Nick", " Benjamin Ben", " Andrew Andy", " Victoria Vicky", " David Dave", "\n        Jessica Jess", " Anthony Tony", " Stephen Steve", " Edward Ed", " Patricia Pat", " Richard Rich Rick", " Jonathan Jon", " Gabriela Gabi", "\n        Oliver Ollie", " Francisco Paco", " Aleksandra Ola", " Ann", " Alan", " Mark", " Mary", " Maria", " Sarah", " Emma", " Emily", " Ethan", " Evan", " Ian", "\n        Paul", " Paula", " Peter", " Laura", " Lauren", " Luke", " Lucy", " Noah", " Nora", " Hannah", " Henry", " Grace", " George", " Chloe", " Carl", " Carla", " Dean", "\n        Diana", " Priya", " Arjun", " Wei", " Mei", " Yuki", " Kenji", " Fatima", " Omar", " Amir", " Aisha", " José", " Zoë", " Łukasz", " Søren", " Chidi", " Ngozi", " Minh", "\n        Linh", " Sofia", " Mateo", " Ingrid", " Sean", " Siobhán", " Ryan", " Brian", " Kevin", " Karen", " Jason", " Julia", " Julian", " Tara", " Leon", " Leah\n    "])
}  # fmt: skip
LAST = """
    Smith Jones Taylor Brown Williams Wilson Johnson Davies Patel Lee Robinson Wright Thompson Evans Walker White Roberts
    Green Hall Hill Wood Jackson Clarke Clark Moss Ross Khan Lewis James Phillips Mason Mitchell Rose Davis Rodriguez Cox
    Alexander Garden Campbell Johnston Moore Smyth O'Neill Doherty Stewart Quinn Murphy Graham McLaughlin Hamilton Murray
    Hughes Robertson Thomson Scott MacDonald Reid Gray Grant Nguyen Tran Chen Cheng Wang Wong Kim Park Singh Shah Ali Ahmed
    García Martínez López Müller Schmidt Kowalski Novak Rossi Silva Santos Okafor Mensah Tanaka Sato Ivanov Larsen Berg
    Bell Ball Baker Barker Carter Cooper Cook King Knight Lane Long Marsh Miller Mills Morris Morgan Parker Price Reed
    Shaw Stone Turner Ward Watson Webb West Young Fisher Foster Fox Harris Harrison Holmes Hunt Kelly Bennett Bailey Adams
""".split()  # noqa: SIM905


def people(count, draw):
    """Common names are commoner, so that many share a first name or a surname."""
    firsts, names = list(FIRST), {}
    lasts = LAST + [
        f"{one}{other.lower()}" for one in LAST[:60] for other in ("ton", "ley", "field", "wick", "by", "ford")
    ]
    lasts = lasts[: max(len(LAST), count // 10)]
    while len(names) < count:
        first = draw.choices(firsts, [1 / (n + 30) for n in range(len(firsts))])[0]
        names[f"{first} {draw.choices(lasts, [1 / (n + 30) for n in range(len(lasts))])[0]}"] = None
    return list(names)


def double_of(name, draw):
    """Another way in which someone types this name."""
    first, last = name.split()
    at = draw.randrange(1, len(last) - 1)
    ways = [f"{first[0]}. {last}", f"{first} {last[0]}", f"{last}, {first}", f"{first} {last[:at]}{last[at + 1 :]}"]
    ways += [f"{first} {last[:at]}{last[at + 1]}{last[at]}{last[at + 2 :]}", f"{first}{first[-1]} {last}"]
    ways += [f"{short} {ending}" for short in FIRST[first] for ending in (last, last, f"{last[0]}.")]
    return draw.choice([way for way in ways if way != name])


def club(count, events, doubles, seed=0, field=16):
    """Writes a season's events, and gives the planted doubles as pairs of names."""
    draw = random.Random(seed)
    everyone = people(count, draw)
    others = {
        name: other for name in draw.sample(everyone, doubles) if (other := double_of(name, draw)) not in everyone
    }
    queue, seen = [], dict.fromkeys(everyone, 0)
    Path("events").mkdir(exist_ok=True)
    for week in range(events):
        while len(set(queue[:field])) < field:
            queue = list(dict.fromkeys(queue + draw.sample(everyone, count)))
        came, queue = queue[:field], queue[field:]
        names = list(dict.fromkeys(others.get(name, name) if seen[name] == 1 else name for name in came))
        seen |= {name: seen[name] + 1 for name in came}
        date = str(datetime.date(2020, 1, 1) + datetime.timedelta(week))
        text = json.dumps({"date": date, "season": "League", "players": names}, ensure_ascii=False)
        Path(f"events/week-{week}.yaml").write_text(text, "utf-8")
    return {frozenset(pair) for pair in others.items() if seen[pair[0]] > 1}
