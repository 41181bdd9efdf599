"""A small finished event."""

from tests.helpers import write


def event(name, first="Sol", more=""):
    """The first player wins all three rounds; then come Uma with two wins, and Tia and Vic with a draw each."""
    return write(
        f"events/{name}.yaml",
        f"""{more}
round 1: [{{players: [{first}, Tia], result: 2-0}}, {{players: [Uma, Vic], result: 2-0}}]
round 2: [{{players: [{first}, Uma], result: 2-0}}, {{players: [Tia, Vic], result: draw}}]
round 3: [{{players: [{first}, Vic], result: 2-0}}, {{players: [Tia, Uma], result: 0-2}}]
""",
    )
