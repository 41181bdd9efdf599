"""A problem's message as a sentence on the desk's pages."""

import re

from c8site.problems import Problem


def plain(problem: Problem) -> str:
    """The message with a capital letter and curly quotation marks."""
    text = re.sub(r'"([^"]*)"', r"“\1”", problem.desk_message)
    return text[:1].upper() + text[1:]
