"""What a player needs for the top cut, in words."""

from itertools import groupby

from c8site.rules.outlook import Outlook
from c8site.rules.results import Results
from c8site.wording import listed


def outlook_sentences(results: Results) -> dict[str, str]:
    """For those who have an outlook, by name."""
    if not results.outlook:
        return {}
    others_playing = sum(not match.over for match in results.rounds[-1].matches) > 1
    return {
        name: f"For the top {results.settings.top_cut}: {outlook_in_words(outlook, others_playing)} "
        "This assumes no further drops or forfeits."
        for name, outlook in results.outlook.items()
    }


def outlook_in_words(outlook: Outlook, others_playing: bool) -> str:
    depends = "it depends on other tables" if others_playing else "it depends on how ties are broken"
    endings = {"in": " and you are in", "depends": f", and {depends}", "out": " and you are out"}
    if set(outlook) == {"out"}:
        return "Even a win will not get you in."
    if len(set(outlook)) == 1:
        return f"Win, draw or lose, {'you are in' if outlook.win == 'in' else depends}."
    ways = groupby(zip(("win", "draw", "lose"), outlook, strict=True), lambda way: way[1])
    return " ".join(f"{listed((way for way, _ in its), 'or').capitalize()}{endings[chance]}." for chance, its in ways)
