# A Crazier Eights event, for c8site. Lines that start with # are notes to yourself.
# 1. List the players below, and change any setting: take away its # and fill it in.
# 2. Run "c8site pair". It adds the next round at the end of this file.
# 3. Fill in each table's result, save, and run "c8site pair" again.
# Or run "c8site desk", and do all of that in a browser.

name: Sample Imported Night   # The event's title. Default: the file's name.
date: 2025-03-14              # Such as 2026-11-06.
# time:                       # When it starts, such as 19:00.
venue: The Sample Shop        # Where it is played.
# season:                     # Events with the same season share a league table.
notes: This is a sample event, imported from a wall chart. Its players and results are made up.  # Shown on the event's page. Markdown works.
# fee:                        # What it costs to enter.
# capacity:                   # How many can play. Any more are the waiting list.
# sign up:                    # A link to the sign-up form, starting with https://.
format: swiss                 # The kind of tournament. Default: swiss. One of: swiss, single elimination, double elimination, round robin.
# decks:                      # Whose cards are played with. Default: random. One of: random, personal, draft.
# table size:                 # Players at a table, 2 to 8. Default: 2.
best of: 1                    # Games in a match. Default: 3, or 1 at larger tables. One of: 1, 3.
# points:                     # Count the cards left in hand as game points. Default: no, or yes at larger tables.
# rounds:                     # Swiss rounds, 3 or more. Default: enough for one unbeaten player.
# meetings:                   # In a round robin: how often everyone meets. Default: 1. One of: 1, 2.
# days per round:             # In a round robin: the days that each round has before it is due.
# top cut:                    # How many of the best then play a knock-out.
# cut format:                 # The top cut's format. Default: single elimination. One of: single elimination, double elimination.
# cut best of:                # Games in a top-cut match. Default: as before the cut. One of: 1, 3.
# third place:                # In single elimination, the beaten semi-finalists play for third. Default: no.
# draw:                       # How a knock-out is paired. Default: each round. One of: each round, bracket, seeded.
# tie breakers:               # Separate players who are level on points. Default: yes.
# repeat byes:                # Give last place the bye even if they have had one. Default: no.
# avoid rounds:               # Rounds in which players who avoid each other are kept apart. Default: 1.
# pod rounds:                 # Rounds of a draft that are paired within the pods. Default: 3.
# matching discards:          # With personal decks, each discard must match the last. Default: no.
# constructed:                # With personal decks, check the deck lists. Default: no.
# minutes:                    # A round's length. Default: 50, or 30 for best of one.
# first table:                # The number that the tables start from. Default: 1.
# weight:                     # Multiplies the points earned in a season, such as 2 or 1.5. Default: 1.
# rated:                      # Its matches count for the ratings, if the site has them. Default: yes.
finished: yes                 # End the event at its last recorded round. Default: no.
# ignore:                     # Sheets and columns of your own, with commas between them.
seed: "Sample Imported Night 2025-03-14"  # Every random draw comes from this text. Leave it as it is.

# A player a line, as "- Ada". For more: "- {name: Ada, joined: 2, dropped after: 3, table: 1}".
# Also "checked in: yes", "sits out: [2]", "avoid: [Ben]", "disqualified: yes", "brought deck: no",
# and "shown as: A." to keep the real name off the site.
players:
  - Ada Quill
  - Ben Tarrow
  - Cy Okafor
  - Dee Marlowe
  - Eve Lindqvist
  - Finn Abara
  - Gus Petrakis
  - Iris Vance

# What a table can have, with every list in the order of its players:
#   result: 2-1               games won by each, then any drawn games (1-1-1); or "draw"
#   game points: [3, 7]       cards left in hand over the match, when playing for points
#   games: [[W, 4], [2, W]]   instead of those two: W for each game's winner, and the others' cards
#   forfeit: Ada              someone who did not turn up
#   cards: [3, 5]             a level knock-out match: the hands at time, and if level, "sudden death: Ada"

round 1:
  - players: [Ada Quill, Eve Lindqvist]
    result: 1-0
  - players: [Ben Tarrow, Finn Abara]
    result: 1-0
  - players: [Cy Okafor, Gus Petrakis]
    result: 1-0
  - players: [Dee Marlowe, Iris Vance]
    result: 1-0

round 2:
  - players: [Ada Quill, Cy Okafor]
    result: 1-0
  - players: [Ben Tarrow, Dee Marlowe]
    result: 1-0
  - players: [Eve Lindqvist, Gus Petrakis]
    result: 1-0
  - players: [Finn Abara, Iris Vance]
    result: 1-0

round 3:
  - players: [Ada Quill, Ben Tarrow]
    result: 0-0
  - players: [Cy Okafor, Finn Abara]
    result: 1-0
  - players: [Dee Marlowe, Eve Lindqvist]
    result: 0-1
  - players: [Gus Petrakis, Iris Vance]
    result: 1-0
