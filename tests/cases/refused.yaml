# case: all problems come at once, each with a suggestion
formt: swiss # error: unknown-key "Did you mean "format"?"
decks: drafft # error: bad-value "Did you mean "draft"?"
date: 03/04/2026 # error: bad-date "4 March or 3 April"
rounds: 2 # error: bad-value "from 3 to 50"
points: maybe # error: bad-value "yes or no"
players:
  - Sol
  - Tia
  - Uma
  - {name: Vic, droped after: 1} # error: unknown-key "dropped after"
  - "sol " # error: given-twice "already listed"
  - Bye # error: bad-name
round 1:
  - {players: [Soll, Tia], result: 2-0} # error: unknown-player "Did you mean "Sol"?"
  - {players: [Uma, Vic], result: 2-2} # error: bad-score "2-1-1"
---
# case: scores that can't be
round 1:
  - {players: [A1, A2], result: 3-0} # error: bad-score "enter the games won instead"
  - {players: [B1, B2], result: two} # error: bad-score "not a score"
  - {players: [C1, C2], games: [[W, W]]} # error: bad-score "more than one W"
  - {players: [D1, D2], games: [[W, 1], [W, 2], [3, W]]} # error: bad-score "before game 3"
  - {players: [E1, E2], games: [[L, L]]} # error: bad-score "no winner"
  - {players: [F1, F2], games: [[W, D]]} # error: bad-score "W and a D"
  - {players: [G1, G2], games: [[W, 1, 2]]} # error: bad-score "3 values for 2 players"
  - {players: [H1, H2], games: [[4, ""]]} # error: bad-score "nothing for H2"
  - {players: [I1, I2], games: [[W, x]]} # error: bad-score "not a game's value"
  - {players: [J1, J2], game points: [1, 2]} # error: bad-score "no score"
  - {players: [K1]} # error: no-opponent
  - {players: [L1, L2, L3]} # error: table-too-large
  - {players: [M1, M2], result: -1-2} # error: bad-score
---
# case: best of one has one win
best of: 1
round 1:
  - {players: [Sol, Tia], result: 1-1} # error: bad-score "best of one"
  - {players: [Uma, Vic], result: 1-0-2}
---
# case: facts that disagree
round 1:
  - {players: [A1, A2], result: 2-0, winner: A2} # error: contradiction "by the score A1 won"
  - {players: [B1, B2], result: 1-1, winner: B2} # error: contradiction "a draw"
  - {players: [C1, C2], result: 2-0, forfeit: C1} # error: contradiction "forfeited"
  - {players: [D1, D2], result: 2-0, games: [[W, 1], [2, W]]} # error: contradiction "add up to 1-1"
  - {players: [E1, E2], result: 1-1, sudden death: E1} # error: contradiction "only played in a knock-out"
  - {players: [F1, F2], winner: A1} # error: not-at-table
  - {players: [G1, G2], games: [[W, 1], [W, 2]], game points: [0, 4]} # error: contradiction "0 and 3"
  - {players: [H1, H2], forfeit: H1, winner: H1} # error: contradiction "they forfeited"
  - {players: [I1, I2], result: 2-0, winner: draw} # error: contradiction "says draw"
  - {bye: J1, result: 2-0} # error: bad-value
---
# case: game points
points: yes
round 1:
  - {players: [A1, A2], result: 2-0} # error: points-missing "unknown"
  - {players: [B1, B2], result: 0-2, game points: [0, 6]} # error: points-swapped "B2 won every game"
  - {players: [C1, C2], games: [[W, L], [W, 3]]} # error: points-missing
  - {players: [D1, D2], games: [[W, 201], [W, 3]]} # error: impossible-hand "201"
  - {players: [E1, E2], games: [[W, 31], [W, 30]]} # warning: large-hand "31 cards"
  - {players: [F1, F2], result: 2-0, game points: [0, 60]}
  - {players: [G1, G2], result: 2-0, game points: [0, 61]} # warning: large-hand "over 2 games"
  - {players: [H1, H2], result: draw}
  - {players: [I1, I2], result: 1-1, game points: [2, 3], cards: [1, 2]} # warning: not-used
  - {players: [J1, J2], winner: J1, game points: [7, 0]} # warning: score-assumed # warning: points-swapped
  - {players: [L1, L2], games: [[W, L], [W, L]], game points: [7, 0]} # error: points-swapped
  - {players: [M1, M2], result: 2-1, game points: [201, 7]} # error: impossible-hand
  - {players: [K1, K2], games: [[W, 200], [W, 0]]} # warning: large-hand
---
# case: rounds that don't follow
rounds: 3
players: [Sol, Tia, {name: Uma, dropped after: 1}, {name: Vic, joined: 2}]
round 1:
  - {players: [Sol, Tia]} # error: no-result "a later round"
  - {players: [Uma, Vic], result: 2-0} # error: not-in "joined in round 2"
round 4: # error: round-missing "round 2 is not" # error: too-many-rounds # warning: missed-round "Tia"
  - {table: 1, players: [Sol, Uma]} # error: not-in "dropped after round 1"
  - {table: 1, players: [Sol, Vic]} # error: seated-twice # warning: given-twice "table 1"
---
# case: a key given twice
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
Round 1: [{players: [Sol, Uma]}] # error: given-twice "line 2"
R1: [{players: [Sol, Uma]}] # error: given-twice "round 1 again"
---
# case: larger tables are best of one, for points
table size: 3
best of: 3 # error: contradiction "best of"
points: no # error: contradiction "points"
---
# case: too few players for a round
round 1: [{players: [Sol, Tia]}, {bye: Uma}] # error: too-few-players
---
# case: settings that do nothing
format: single elimination
rounds: 4 # warning: not-used
top cut: 4 # warning: not-used
constructed: yes # warning: not-used
---
# case: two players under one public name
players:
  - Sol
  - {name: Tia, shown as: sol} # error: given-twice
  - {name: Uma, joined: 4, dropped after: 1} # error: contradiction
---
# case: a tab
players:
	- Sol # error: yaml "tab"
---
# case: an open bracket is reported where it opens
players: [Sol, Tia # error: yaml "closed"
round 1:
  - bye: Sol
---
# case: a colon in a name
name: Friday: the return # error: yaml "quotes"
