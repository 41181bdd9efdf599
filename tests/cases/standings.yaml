# case: every step, with byes standing in for opponents
# rank: Uma 1, Sol 2, Tia 3, Vic 4, Wes 5
# match_points: Uma 9, Sol 6, Tia 6, Vic 3, Wes 3
# tiebreak_points: Uma 3, Sol 3, Tia 2, Vic 1, Wes 0
# secondary_points: Uma 4, Sol -3, Tia 1, Vic -6, Wes -5
# defeated_match_points: Uma 12, Sol 9, Tia 9, Vic 9, Wes 9
# defeated_tiebreak_points: Uma 4, Sol 2, Tia 4, Vic 3, Wes 3
# wins: Uma 3, Tia 2, Wes 1
# losses: Uma 0, Vic 2
# game_points: Uma 0, Wes 0
# status: finished
# next: none
# pair: event-over "first place goes to Uma"
players: [Sol, Tia, Uma, Vic, Wes]
round 1:
  - {players: [Uma, Vic], result: 2-0}
  - {players: [Wes, Sol], result: 1-2}
  - bye: Tia
round 2:
  - {players: [Uma, Wes], result: 2-0}
  - {players: [Sol, Tia], result: 2-1}
  - bye: Vic
round 3:
  - {players: [Uma, Sol], result: 2-1}
  - {players: [Tia, Vic], result: 2-0}
  - bye: Wes
---
# case: level players share a rank and the next is skipped
# rank: Sol 1, Uma 1, Tia 3, Vic 3
# status: running
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], result: 2-0}
  - {players: [Vic, Uma], result: 0-2}
---
# case: games part players who won alike
# rank: Sol 1, Uma 2, Vic 3, Tia 4
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], result: 2-0}
  - {players: [Vic, Uma], result: 1-2}
---
# case: without tie-breakers they stay level, and the figures are still given
# rank: Sol 1, Uma 1, Vic 3, Tia 3
# secondary_points: Sol 2, Uma 0
tie breakers: no
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], result: 2-0}
  - {players: [Vic, Uma], result: 1-2}
---
# case: without tie-breakers game points still count
# rank: Sol 1, Uma 1, Tia 3, Vic 4
tie breakers: no
points: yes
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], result: 2-0, game points: [0, 4]}
  - {players: [Vic, Uma], result: 0-1, game points: [5, 0]}
---
# case: step 5 decides, and a late first win is worth less
# rank: Sol 1, Uma 2, Wes 3, Tia 4, Xan 5, Vic 6
# defeated_match_points: Sol 6, Uma 3, Wes 3
best of: 1
players: [Sol, Tia, Uma, Vic, Wes, Xan]
round 1:
  - {players: [Sol, Tia], result: 1-0}
  - {players: [Uma, Vic], result: 1-0}
  - {players: [Wes, Xan], result: 1-0}
round 2:
  - {players: [Sol, Wes], result: 1-0}
  - {players: [Uma, Xan], result: 1-0}
  - {players: [Tia, Vic], result: 1-0}
round 3:
  - {players: [Sol, Uma], result: draw}
  - {players: [Xan, Vic], result: 1-0}
  - {players: [Tia, Wes]}
---
# case: a level match goes to the fewest game points, and equal ones draw
# match_points: Sol 0, Tia 3, Uma 1, Vic 1
# game_points: Sol 9, Tia 6, Uma 4, Vic 4
# draws: Uma 1, Tia 0
# secondary_points: Tia -1, Uma 0
# rank: Tia 1, Uma 2, Vic 2, Sol 4
points: yes
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], games: [[W, 2], [6, W], [3, 4]]}
  - {players: [Uma, Vic], result: 0-0-1, game points: [4, 4]}
---
# case: drawn games don't count towards two wins, and a winner may have points from them
# match_points: Sol 3, Tia 0, Uma 3
# game_points: Sol 7, Tia 5, Uma 3, Vic 9
# secondary_points: Sol 0, Tia -3, Uma 2, Vic -4
points: yes
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], games: [[0, 1], [2, 2], [5, W], [W, 2]]}
  - {players: [Uma, Vic], result: 2-0-1, game points: [3, 9]}
---
# case: game points count for nothing when not playing for them
# match_points: Sol 1, Tia 1
# game_points: Sol 0, Tia 0, Vic 0
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], games: [[W, 2], [6, W], [3, 4]]}
  - {players: [Uma, Vic], games: [[D, D], [W, L], [W, 0]]}
---
# case: staying away costs the round's highest game points
# game_points: Sol 0, Tia 11, Uma 0, Vic 11, Wes 11, Xan 11, Yan 11
# secondary_points: Uma 2, Vic -4, Wes -4, Xan -4, Yan -4
# losses: Vic 1, Wes 1, Xan 1, Yan 0
# draws: Wes 0
points: yes
players: [Sol, Tia, Uma, Vic, Wes, Xan, {name: Yan, joined: 2}]
round 1:
  - {players: [Sol, Tia], result: 2-0, game points: [0, 11]}
  - {players: [Uma, Vic], forfeit: Vic}
  - {players: [Wes, Xan], forfeit: both}
---
# case: a missed round in best of one is one game, and a bye is still two points
# secondary_points: Sol 1, Tia -2, Uma 2, Vic -2, Wes -2
best of: 1
players: [Sol, Tia, Uma, Vic, {name: Wes, dropped after: 0}]
round 1: # warning: missed-round "does not list Vic"
  - {players: [Sol, Tia], winner: Sol}
  - bye: Uma
---
# case: a lost slip
# match_points: Sol 0, Tia 3, Wes 1, Xan 1, Yan 3
# game_points: Sol 8, Tia 0, Uma 0, Vic 8, Wes 8, Xan 8, Yan 0, Zed 8
# secondary_points: Tia -1
points: yes
players: [Sol, Tia, Uma, Vic, Wes, Xan, Yan, Zed]
round 1:
  - {players: [Sol, Tia], result: 1-1, winner: Tia, game points: unknown} # warning: lost-slip
  - {players: [Uma, Vic], result: 2-0, game points: [0, 8]}
  - {players: [Wes, Xan], result: 1-1, game points: unknown} # warning: lost-slip
  - {players: [Yan, Zed], games: [[W, "?"], [W, 2]]} # warning: lost-slip
---
# case: a winner alone counts as two to nothing
# secondary_points: Sol -4, Tia 2
# next: none
# status: running
# pair: no-result "Uma v Vic has no result"
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], winner: tia} # warning: score-assumed "2-0"
  - {players: [Uma, Vic]}
---
# case: an early finish counts tie-breaker points from the last round played
# tiebreak_points: Sol 1, Uma 1, Tia 0
# status: finished
# next: none
# pair: event-over "marked finished"
rounds: 5
finished: yes # warning: finished-early "2 rounds"
players: [Sol, Tia, Uma, Vic]
round 1:
  - {players: [Sol, Tia], result: 2-0}
  - {players: [Uma, Vic], result: 2-0}
round 2:
  - {players: [Sol, Uma], result: 2-0}
  - {players: [Tia, Vic], result: 2-0}
---
# case: nine starters plan four rounds, and a late arrival does not count
# tiebreak_points: Ace 3, Ida 3
# defeated_match_points: Ida 0
round 1:
  - {players: [Ace, Bo], result: 2-0}
  - {players: [Col, Di], result: 2-0}
  - {players: [Ed, Flo], result: 2-0}
  - {players: [Gil, Hal], result: 2-0}
  - bye: Ida
---
# case: eight starters plan three rounds
# tiebreak_points: Ace 2
players: [Ace, Bo, Col, Di, Ed, Flo, Gil, Hal, {name: Ida, joined: 2}]
round 1:
  - {players: [Ace, Bo], result: 2-0}
  - {players: [Col, Di], result: 2-0}
  - {players: [Ed, Flo], result: 2-0}
  - {players: [Gil, Hal], result: 2-0}
---
# case: a fourth round that was played raises the default, and a second win counts again
# tiebreak_points: Sol 6
# defeated_match_points: Sol 15
# status: finished
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
round 3: [{players: [Sol, Vic], result: 2-0}, {players: [Tia, Uma], result: 0-2}]
round 4: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 0-2}]
---
# case: larger tables
# match_points: Sol 3, Tia 0, Wes 1, Xan 1, Yan 1, Zed 0
# game_points: Sol 0, Uma 7, Wes 2, Yan 6, Zed 7
# secondary_points: Sol 1, Tia -2, Wes 0, Zed -2
# losses: Zed 1
table size: 4
players: [Sol, Tia, Uma, Vic, Wes, Xan, Yan, Zed]
round 1:
  - {players: [Sol, Tia, Uma, Vic], games: [W, 1, 7, 0]}
  - {players: [Wes, Xan, Yan, Zed], games: [[2, 2, 6]], forfeit: Zed}
---
# case: a larger table with one player left, and one that is still playing without its absentee
# match_points: Uma 3, Vic 0
# losses: Sol 1, Xan 0
# secondary_points: Uma 1
# next: none
table size: 3
players: [Sol, Tia, Uma, Vic, Wes, Xan]
round 1:
  - {players: [Sol, Tia, Uma], forfeit: [Sol, Tia]}
  - {players: [Vic, Wes, Xan], forfeit: Xan}
---
# case: values are read as typed
# match_points: No 3, 007 0, José 3, Jose 0, null 3
BEST_OF: 3
Tie-Breakers: Yes
players: [No, 007, José, Jose, "null"]
Round_1:
  - {Players: [" no ", 007], Result: 2:1}
  - {players: [JOSÉ, jose], result: 2 – 0}
  - bye: null
round 2:
