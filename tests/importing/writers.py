"""Writes an event out in each shape, as a club might have kept it. The benchmark uses these too."""

import csv
import io

FOREIGN = {
    "Event": "Ilta", "Round": "Vuoro", "Player 1": "Eka", "Player 2": "Toka", "Wins 1": "Tulos E", "Wins 2": "Tulos T",
    "Winner": "Paras", "Name": "Kuka", "Place": "Monesko", "Number": "Lappu",
}  # fmt: skip


def match_list(results):
    """Gives the role of each column, and the rows."""
    rows = []
    for played in results.rounds:
        for match in played.matches:
            table = match.table
            wins = [
                -1 if name in table.forfeits else won for name, won in zip(table.players, match.score.wins, strict=True)
            ]
            rows.append([played.number, *table.players, *wins, match.winner])
        rows += [[played.number, bye.player, "BYE", "", "", ""] for bye in played.round.byes]
    return ["Round", "Player 1", "Player 2", "Wins 1", "Wins 2", "Winner"], rows


def _sign(line):
    if line.result == "win" and line.match.table.forfeits:
        return "+"
    return {"win": "1", "loss": "0", "draw": "½", "forfeit": "-"}[line.result]


def wall_chart(results):
    numbers = {name: n for n, name in enumerate(results.players, 1)}
    rounds = range(1, len(results.rounds) + 1)

    def cells(name):
        lines = results.histories[name]
        said = {x.round: f"{numbers[x.opponents[0]]}w{_sign(x)}" if x.opponents else "-1" for x in lines}
        return [said.get(n, "0") for n in rounds]

    rows = [[numbers[row.player], row.player, *cells(row.player)] for row in results.standings]
    return ["Number", "Name", *(f"Round {n}" for n in rounds)], rows


def crosstable(results):
    names = [row.player for row in results.standings]
    signs = {(name, line.opponents[0]): _sign(line) for name in names for line in results.histories[name]}
    return ["Name", *names], [[name, *(signs.get((name, other), "x") for other in names)] for name in names]


def placings(results):
    return ["Place", "Name"], [[row.rank, row.player] for row in results.standings]


def as_csv(rows, separator=",", encoding="utf-8"):
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(rows)
    return out.getvalue().encode(encoding)
