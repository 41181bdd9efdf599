# A Crazier Eights event, for c8site. Lines that start with # are notes to yourself.
# 1. List the players below, and change any setting: take away its # and fill it in.
# 2. Run "c8site pair". It adds the next round at the end of this file.
# 3. Fill in each table's result, save, and run "c8site pair" again.

name: Sample Constructed Night  # The event's title. Default: the file's name.
date: 2025-12-06              # Such as 2026-11-06.
venue: The Sample Shop        # Where it is played.
# season:                     # Events with the same season share a league table.
notes: This is a sample event. Its players and results are made up. So are the cards' names.  # Shown on the event's page. Markdown works.
# format:                     # Default: swiss. One of: swiss, single elimination, double elimination.
decks: personal               # Default: random. One of: random, personal, draft.
# table size:                 # Players at a table, 2 to 8. Default: 2.
# best of:                    # Games in a match. Default: 3, or 1 at larger tables. One of: 1, 3.
# points:                     # Count the cards left in hand as game points. Default: no, or yes at larger tables.
# rounds:                     # Swiss rounds, 3 or more. Default: enough for one unbeaten player.
# top cut:                    # How many play a knock-out after the Swiss rounds. Default: none.
# cut format:                 # The top cut's format. Default: single elimination. One of: single elimination, double elimination.
# cut best of:                # Games in a top-cut match. Default: as in the Swiss rounds. One of: 1, 3.
# draw:                       # How a knock-out is paired. Default: each round. One of: each round, bracket, seeded.
# tie breakers:               # Separate players who are level on points. Default: yes.
# repeat byes:                # Give last place the bye even if they have had one. Default: no.
matching discards: yes        # With personal decks, each discard must match the last. Default: no.
constructed: yes              # With personal decks, check the deck lists. Default: no.
# minutes:                    # A round's length. Default: 50, or 30 for best of one.
# finished:                   # Set to yes to end the event at its last recorded round.
seed: seed 8                  # Every random draw comes from this text. Leave it as it is.

# A player a line, as "- Ada". For more: "- {name: Ada, joined: 2, dropped after: 3, table: 1}".
# Also "brought deck: no", and "shown as: A." to keep the real name off the site.
players:
  - name: Kit Novak
    deck:
      - {card: Sample Ember, colors: [red], count: 3}
      - {card: Sample Rally, colors: [red], count: 3}
      - {card: Sample Torch, colors: [red], count: 3}
      - {card: Sample Brawl, colors: [red], count: 3}
      - {card: Sample Comet, colors: [red], count: 3}
      - {card: Sample Tide, colors: [blue], count: 3}
      - {card: Sample Riddle, colors: [blue], count: 3}
      - {card: Sample Mirror, colors: [blue], count: 3}
      - {card: Sample Frost, colors: [blue], count: 3}
      - {card: Sample Echo, colors: [blue], count: 3}
  - name: Cy Okafor
    deck:
      - {card: Sample Sprout, colors: [green], count: 3}
      - {card: Sample Grove, colors: [green], count: 3}
      - {card: Sample Stampede, colors: [green], count: 3}
      - {card: Sample Thorn, colors: [green], count: 3}
      - {card: Sample Acorn, colors: [green], count: 3}
      - {card: Sample Omen, colors: [purple], count: 3}
      - {card: Sample Shade, colors: [purple], count: 3}
      - {card: Sample Hex, colors: [purple], count: 3}
      - {card: Sample Raven, colors: [purple], count: 3}
      - {card: Sample Dusk, colors: [purple], count: 3}
  - name: Gus Petrakis
    deck:
      - {card: Sample Tide, colors: [blue], count: 3}
      - {card: Sample Riddle, colors: [blue], count: 3}
      - {card: Sample Mirror, colors: [blue], count: 3}
      - {card: Sample Frost, colors: [blue], count: 3}
      - {card: Sample Echo, colors: [blue], count: 3}
      - {card: Sample Sprout, colors: [green], count: 3}
      - {card: Sample Grove, colors: [green], count: 3}
      - {card: Sample Stampede, colors: [green], count: 3}
      - {card: Sample Thorn, colors: [green], count: 3}
      - {card: Sample Acorn, colors: [green], count: 3}
  - Pia Ferrante
  - Ada Quill
  - Ben Tarrow

# What a table can have, with every list in the order of its players:
#   result: 2-1               games won by each, then any drawn games (1-1-1); or "draw"
#   game points: [3, 7]       cards left in hand over the match, when playing for points
#   games: [[W, 4], [2, W]]   instead of those two: W for each game's winner, and the others' cards
#   forfeit: Ada              someone who did not turn up
#   cards: [3, 5]             a level knock-out match: the hands at time, and if level, "sudden death: Ada"

round 1:
  - table: 1
    players: [Kit Novak, Cy Okafor]
    result: 2-0
  - table: 2
    players: [Ben Tarrow, Pia Ferrante]
    result: 0-2
  - table: 3
    players: [Ada Quill, Gus Petrakis]
    result: 2-1

round 2:
  - table: 1
    players: [Pia Ferrante, Ada Quill]
    result: 2-1
  - table: 2
    players: [Kit Novak, Gus Petrakis]
    result: 2-0
  - table: 3
    players: [Ben Tarrow, Cy Okafor]
    result: 1-1-1

round 3:
  - table: 1
    players: [Kit Novak, Pia Ferrante]
    result: 1-2
  - table: 2
    players: [Ada Quill, Cy Okafor]
    result: 2-0
  - table: 3
    players: [Ben Tarrow, Gus Petrakis]
    result: 2-1
