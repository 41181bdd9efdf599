"""A problem's message for someone at the desk, who has buttons where it speaks of commands."""

import re

from c8site.problems import Problem

_AT_THE_DESK = [
    (r'"c8site pair --redo" pairs an unplayed last round again', "a round with no results can be paired again"),
    (r' \("c8site [^"]*"\)', ""),
    (r'set (their )?"joined" to [0-9]+ and', "give them a place under Players, and"),
    (r'Clear "finished"', 'Press "Play on"'),
    (r'"([^"]*)"', r"“\1”"),
]


def plain(problem: Problem) -> str:
    text = problem.message
    for command, words in _AT_THE_DESK:
        text = re.sub(command, words, text)
    return text[:1].upper() + text[1:]
