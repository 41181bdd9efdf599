"""A slip as it is typed at the keyboard: `2-1`, `21`, `d`, `W 3 5 2`, `W,4 2,W`, `2-1 3 7`."""

import re

from c8site.model import Table
from c8site.rules.match import Terms
from c8site.web.result_form import counts_cards

_DASHES = r"\s*[-‐‑‒–—−:]\s*"


def read_slip(text: str, table: Table, terms: Terms) -> dict[str, str]:
    """Whatever is not plainly a pad goes to the file's own parser as a score, whose words then explain it."""
    words = re.sub(_DASHES, "-", text).replace(",", " ").replace(";", " ").split()
    seats, cards = len(table.players), counts_cards(table, terms)
    if [word.lower() for word in words] in (["d"], ["draw"]):  # as the button does
        return {"result": "1-1" if terms.best_of == 3 and not cards else "draw"}
    if "-" in words[0]:
        figures = {"cards" if terms.knockout else "game points": ",".join(words[1:])} if words[1:] else {}
        return {"result": words[0], **figures}
    if cards or "w" in text.lower():
        return {"games": " ".join(",".join(words[n : n + seats]) for n in range(0, len(words), seats))}
    return {"result": "-".join(words[0] if len(words) == 1 and words[0].isdecimal() else words)}
