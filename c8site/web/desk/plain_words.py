"""A problem's message for someone at the desk, who has buttons where it speaks of commands."""

import re

from c8site.problems import Problem

_AT_THE_DESK = [
    (r'"c8site pair --redo" pairs', "“Pair again” pairs"),
    (r'[Rr]un "c8site pair --redo"', "pair the round again"),
    (r'[Rr]un "c8site pair --rest"', "seat the late arrivals"),
    (r'[Rr]un "c8site pair"( without --\w+)?', "pair the round"),
    (r'[Rr]un "c8site seat"', "seat the draft"),
    (r'"([^"]*)"', r"“\1”"),
]


def plain(problem: Problem) -> str:
    text = problem.message
    for command, words in _AT_THE_DESK:
        text = re.sub(command, words, text)
    text = re.sub(r"(?<=\. )(pair|seat) the", lambda found: found[0].capitalize(), text)
    return text[:1].upper() + text[1:]
