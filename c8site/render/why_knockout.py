"""Why each player in a knock-out has their place."""

from collections import Counter

from c8site.render.sentences import NEVER_PLAYED, line_in_words
from c8site.render.titles import exits_in_words
from c8site.rules.knockout import Knockout
from c8site.rules.results import Results
from c8site.wording import counted, ordinal


def knockout_reasons(results: Results) -> dict[str, str]:
    """Empty until the knock-out has begun."""
    if not (results.knockout and results.knockout_rounds):
        return {}
    telling = _Telling(results, results.knockout)
    return {name: telling.reason(name) for name in results.knockout.seeds if name in telling.ranks}


class _Telling:
    def __init__(self, results: Results, knockout: Knockout) -> None:
        self.results, self.knockout = results, knockout
        self.ranks = {row.player: row.rank for row in results.standings if row.ranked}
        self.sharing = Counter(self.ranks.values())
        self.places, self.where = knockout.places(), exits_in_words(results)
        self.present = set(knockout.present)

    def reason(self, name: str) -> str:
        risen = " Places leave out anyone who is not ranked." if self.ranks[name] < self.places[name] else ""
        exit_ = self.knockout.exits.get(name)
        if exit_ is None:
            return self._never_out(name) + risen
        if not exit_.dropped:
            out = f"Out in {self.where[name]}: {self._match(name, exit_.round)}."
            return f"{out} {self._third_place(name, exit_.round + 1) or self._place(name)}{risen}"
        if self.knockout.over and self.places[name] == 1 and self.sharing[1] == 1:
            return self._winner(name)
        if not exit_.round:
            return NEVER_PLAYED.get(self.results.absence(name, 1) or "", "")
        return f"Dropped after round {exit_.round}: below all who went on, and above all who were already out.{risen}"

    def _match(self, name: str, number: int) -> str:
        words = line_in_words(next(line for line in self.results.histories[name] if line.round == number), name)
        return words[0].lower() + words[1:]

    def _winner(self, name: str) -> str:
        return "The last player left." + ("" if self.knockout.losses[name] else " Unbeaten in the knock-out.")

    def _never_out(self, name: str) -> str:
        knockout, ended = self.knockout, self.results.status == "finished"
        if name not in self.present:
            return "Did not play." if ended else "Has not joined yet."
        if knockout.decider:
            number = max(line.round for line in self.results.histories[name] if line.match is knockout.decider)
            return (
                f"The event was ended with two players left, so their last match decides: {self._match(name, number)}."
            )
        if len(self.present) == 1 and (ended or knockout.rounds[-1].over):
            return self._winner(name)
        if ended:
            return "Still in when the event was ended. All who were still in share first place."
        state = (", with one loss" if knockout.losses[name] else ", unbeaten") if knockout.double else ""
        return f"Still in{state}. Everyone who is still in shares first place."

    def _third_place(self, name: str, number: int) -> str:
        knockout, match = self.knockout, self.knockout.third_place
        if name in knockout.playing_for_third:
            if match and match.over:
                return f"In the match for third place, {self._match(name, number)}."
            return (
                "The match for third place was not played."
                if self.results.status == "finished"
                else ("Plays for third place.")
            )
        if not (knockout.third and knockout.semi_finals and name in knockout.semi_finals.beaten):
            return ""
        if name == knockout.third:
            return "Third place, as nobody else was there to play for it."
        return "Did not stay to play for third place."

    def _place(self, name: str) -> str:
        rank = self.ranks[name]
        others = self.sharing[rank] - 1
        shares = f"Shares {ordinal(rank)} place with {counted(others, 'other player')}. " if others else ""
        if self.knockout.places_by_round:
            return f"{shares}Places go by the round reached."
        longer = self.places[name] - 1
        return f"{shares}{counted(longer, 'player') if longer else 'Nobody'} lasted longer."
