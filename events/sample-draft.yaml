# A Crazier Eights event, for c8site. Lines that start with # are notes to yourself.
# 1. List the players below, and change any setting: take away its # and fill it in.
# 2. Run "c8site pair". It adds the next round at the end of this file.
# 3. Fill in each table's result, save, and run "c8site pair" again.

name: Sample Winter Draft     # The event's title. Default: the file's name.
date: 2027-01-16              # Such as 2026-11-06.
venue: The Sample Shop        # Where it is played.
season: Sample Season 2026    # Events with the same season share a league table.
notes: |-
  This is a sample event. Its players and results are made up.

  Doors open at **6 pm**. The shop supplies the cards.
# format:                     # Default: swiss. One of: swiss, single elimination, double elimination.
decks: draft                  # Default: random. One of: random, personal, draft.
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
# matching discards:          # With personal decks, each discard must match the last. Default: no.
# constructed:                # With personal decks, check the deck lists. Default: no.
# minutes:                    # A round's length. Default: 50, or 30 for best of one.
# finished:                   # Set to yes to end the event at its last recorded round.
seed: seed 6                  # Every random draw comes from this text. Leave it as it is.
time: "18:30"
fee: "12 tokens, with cards"
capacity: 16

# A player a line, as "- Ada". For more: "- {name: Ada, joined: 2, dropped after: 3, table: 1}".
# Also "brought deck: no", and "shown as: A." to keep the real name off the site.
players:
  - Cy Okafor
  - Hana Sato
  - Milo Achebe
  - Eve Lindqvist
  - Ada Quill
  - Lena Brandt
  - Pia Ferrante
  - Omar Haddad
  - Finn Abara
  - José Ribera
  - Kit Novak
  - Gus Petrakis

# What a table can have, with every list in the order of its players:
#   result: 2-1               games won by each, then any drawn games (1-1-1); or "draw"
#   game points: [3, 7]       cards left in hand over the match, when playing for points
#   games: [[W, 4], [2, W]]   instead of those two: W for each game's winner, and the others' cards
#   forfeit: Ada              someone who did not turn up
#   cards: [3, 5]             a level knock-out match: the hands at time, and if level, "sudden death: Ada"
