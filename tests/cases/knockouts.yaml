# case: a seeded bracket of six
# next: S4 v S5; S3 v S6; bye S1; bye S2
format: single elimination
draw: seeded
players: [S1, S2, S3, S4, S5, S6]
---
# case: seeded pairs keep the tree in any order, with no byes written
# next: S1 v S5; S2 v S3
# rank: S1 1, S5 1, S4 5, S6 5
format: single elimination
draw: seeded
players: [S1, S2, S3, S4, S5, S6]
round 1:  # warning: no-slots
  - {players: [S6, S3], winner: S3}
  - {players: [S4, S5], winner: S5}
---
# case: other pairs fill the bracket in the order written
# next: S6 v S1; S5 v S3
format: single elimination
draw: bracket
players: [S1, S2, S3, S4, S5, S6]
round 1:
  - {players: [S1, S2], winner: S1}
  - {players: [S3, S4], winner: S3}
  - bye: [S6, S5]
---
# case: slots fix the tree
# next: S1 v S5; S3 v S6
format: single elimination
draw: bracket
players: [S1, S2, S3, S4, S5, S6]
round 1:
  - {players: [S1, S2], winner: S1, slot: 4}
  - {players: [S3, S4], winner: S3, slot: 1}
  - {bye: S6, slot: 2}
  - {bye: S5, slot: 3}
---
# case: a drop gives a walk-over, and places between the rounds
# next: S2 v S3; bye S1
# rank: S1 1, S5 4, S4 5, S6 5
format: single elimination
draw: seeded
players: [S1, S2, S3, S4, {name: S5, dropped after: 1}, S6]
round 1:  # warning: no-slots
  - {players: [S6, S3], winner: S3}
  - {players: [S4, S5], winner: S5}
---
# case: both absent
# next: S2 v S3; bye S1
format: single elimination
draw: seeded
players: [S1, S2, S3, S4, S5, S6]
round 1:  # warning: no-slots
  - {players: [S6, S3], winner: S3}
  - {players: [S4, S5], forfeit: both}
---
# case: a finalist who drops is second
# rank: Sol 1, Uma 2, Tia 3, Vic 3
# status: finished
# next: none
format: single elimination
players: [Sol, Tia, {name: Uma, dropped after: 1}, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: places go by the round, but never past the number of players
# rank: S1 1, S6 2, S5 3, S4 5, S3 6, S2 6
format: single elimination
players: [S1, S2, S3, S4, S5, S6]
round 1: [{players: [S1, S2], winner: S1}]
round 2: [{players: [S1, S3], winner: S1}]
round 3: [{players: [S1, S4], winner: S1}]
round 4: [{players: [S1, S5], winner: S1}]
round 5: [{players: [S1, S6], winner: S1}]
---
# case: a place is already the final one while the event runs
# rank: S1 1, S5 1, S2 5, S4 5
format: single elimination
round 1: [{players: [S1, S2], winner: S1}, {players: [S3, S4], winner: S3}, {bye: S5}]
---
# case: cards at time, not game points, and then sudden death
# next: Tia v Vic
format: single elimination
points: yes
round 1:
  - {players: [Sol, Tia], games: [[W, 9], [1, W], [4, 3]]}
  - {players: [Uma, Vic], result: 1-1, cards: [2, 2], sudden death: Vic}
---
# case: a winner settles a level score, and cards alone settle an unfinished game
# next: Tia v Uma
format: single elimination
round 1:
  - {players: [Sol, Tia], result: 1-1, winner: Tia}
  - {players: [Uma, Vic], cards: [2, 5]}
---
# case: a level match says what to enter
# next: none
# status: running
format: single elimination
round 1:
  - {players: [Sol, Tia], result: 1-1} # warning: no-result "Enter the cards"
  - {players: [Uma, Vic], result: 1-1, cards: [2, 2]} # warning: no-result "who won sudden death"
---
# case: a corrected winner names each match that it invalidates
format: single elimination
draw: seeded
players: [S1, S2, S3, S4, S5, S6]
round 1:
  - {players: [S3, S6], winner: S6}
  - {players: [S4, S5], winner: S4}
round 2:
  - {players: [S1, S4], winner: S1}
  - {table: 2, players: [S2, S3], winner: S3} # error: already-out "S3 went out in round 1, so table 2 (S2 v S3)"
round 3:
  - {players: [S1, S3]} # error: already-out "in round 3"
---
# case: the brackets meet their own
# next: 1: Sol v Uma; 2: Tia v Vic
format: double elimination
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: the odd bracket has the bye
# next: Uma v Tia; bye Sol
# rank: Sol 1, Tia 1, Vic 4
format: double elimination
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
---
# case: no rematch when the unbeaten finalist wins
# rank: Sol 1, Tia 2, Uma 3, Vic 4
# status: finished
format: double elimination
draw: bracket
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
round 3: [{players: [Uma, Tia], result: 0-2}]
round 4: [{players: [Tia, Sol], result: 0-2}]
---
# case: a rematch when the unbeaten finalist loses
# next: Sol v Tia
format: double elimination
draw: bracket
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
round 3: [{players: [Uma, Tia], result: 0-2}]
round 4: [{players: [Tia, Sol], result: 2-0}]
---
# case: a drop leaves both brackets at once
# next: Sol v Uma; bye Vic
# rank: Tia 4
format: double elimination
draw: bracket
players: [Sol, {name: Tia, dropped after: 1}, Uma, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: losers drop into the other half
# next: S1 v S2; S3 v S5; S4 v S6
format: double elimination
draw: seeded
players: [S1, S2, S3, S4, S5, S6, S7, S8]
round 1:  # warning: no-slots
  - {players: [S1, S8], winner: S1}
  - {players: [S4, S5], winner: S4}
  - {players: [S2, S7], winner: S2}
  - {players: [S3, S6], winner: S3}
round 2:
  - {players: [S1, S4], winner: S1}
  - {players: [S2, S3], winner: S2}
  - {players: [S8, S5], winner: S5}
  - {players: [S7, S6], winner: S6}
---
# case: a corrected winner in a double bracket names what no longer fits
format: double elimination
draw: bracket
round 1: [{players: [Sol, Tia], result: 0-2}, {players: [Uma, Vic], result: 2-0}]
round 2:
  - {players: [Sol, Uma]} # warning: off-bracket "Sol v Uma and Tia v Vic"
  - {players: [Tia, Vic]}
---
# case: likewise when each round is drawn
format: double elimination
round 1: [{players: [Sol, Tia], result: 0-2}, {players: [Uma, Vic], result: 2-0}]
round 2:
  - {players: [Sol, Uma]} # warning: off-bracket "mix the two brackets"
  - {players: [Tia, Vic]}
---
# case: at larger tables only the winner goes on
# next: Sol v Xan
# rank: Sol 1, Tia 3, Wes 3
format: single elimination
table size: 3
round 1:
  - {players: [Sol, Tia, Uma], games: [[W, 1, 2]]}
  - {players: [Vic, Wes, Xan], games: [[5, 2, 2]], sudden death: Xan}
---
# case: at larger tables each bracket is seated apart, and one alone has a bye
# next: Tia v Uma v Vic; bye Sol
format: double elimination
table size: 4
round 1: [{players: [Sol, Tia, Uma, Vic], games: [[W, 1, 2, 3]]}]
---
# case: a walk-over is not given to someone who has left since
# next: A v B; bye E
format: double elimination
draw: seeded
players: [A, B, {name: C, dropped after: 1}, {name: D, dropped after: 2}, E]
round 1: [{players: [E, D], result: 2-0}, {bye: [A, B, C]}]  # warning: no-slots
round 2: [{players: [A, E], result: 2-0}, {bye: [B, D]}]
---
# case: a late arrival has no place in a full bracket
format: single elimination
draw: seeded
players: [A, B, C, D, Z]
round 1: # warning: off-bracket
  - {players: [A, D], winner: A, slot: 1}
  - {players: [B, C], winner: B, slot: 2}
---
# case: two who are both absent meet again in the losing bracket
# next: A v D; bye B
format: double elimination
draw: seeded
players: [A, B, C, D]
round 1: [{players: [A, D], forfeit: both}, {players: [B, C], winner: B}]  # warning: no-slots
---
# case: a bye after the final changes no place
# rank: A 1, B 2, C 3, D 3
format: single elimination
round 1: [{players: [A, D], winner: A}, {players: [B, C], winner: B}]
round 2: [{players: [A, B], winner: A}]
round 3: [{bye: A}]
---
# case: slots place the tables, and unwritten byes fill the rest in seed order
# next: S1 v S5; S2 v S3
format: single elimination
draw: bracket
players: [S1, S2, S3, S4, S5]
round 1: [{players: [S4, S5], winner: S5, slot: 1}]  # warning: no-slots
---
# case: a bye without a slot takes the free one
# next: S1 v S6; S3 v S5
format: single elimination
draw: bracket
round 1: [{players: [S1, S2], winner: S1, slot: 1}, {bye: S5, slot: 3}, {players: [S3, S4], winner: S3, slot: 4}, {bye: S6}]
---
# case: a slot far outside the tree
format: single elimination
draw: bracket
round 1: [{players: [S1, S2], winner: S1, slot: 1}, {players: [S3, S4], winner: S3, slot: 5}] # warning: off-bracket
---
# case: a postponed match is played beside those that are due
# next: S3 v S4
format: double elimination
draw: seeded
players: [S1, S2, S3, S4]
round 1: [{players: [S1, S4], winner: S1}, {players: [S2, S3], winner: S2}]  # warning: no-slots
round 2: [{players: [S1, S2], winner: S1}]
---
# case: a player who drops stays between the rounds even where places go by the round
# rank: S1 1, S6 2, S5 3, S4 5, S3 6, S2 7, S7 7
format: single elimination
players: [S1, S2, {name: S3, dropped after: 1}, S4, S5, S6, S7]
round 1: [{players: [S1, S2], winner: S1}, {players: [S3, S7], winner: S3}]
round 2: [{players: [S1, S4], winner: S1}]
round 3: [{players: [S1, S5], winner: S1}]
round 4: [{players: [S1, S6], winner: S1}]
---
# case: a round that is half played
# rank: S1 1, S5 1, S7 1, S3 4, S2 5
format: single elimination
round 1:
  - {players: [S1, S2], winner: S1}
  - {players: [S3, S4], winner: S3}
  - {players: [S5, S6], winner: S5}
  - {players: [S7, S8], winner: S7}
round 2: [{players: [S1, S3], winner: S1}, {players: [S5, S7]}]
---
# case: someone who never came, and someone who was to join too late, have no rank
# rank: S1 1, S2 2, S3 3, S4 3, S5 5, S6 5
# unranked: S5, S6
# status: finished
format: single elimination
players: [S1, S2, S3, S4, {name: S5, dropped after: 0}, {name: S6, joined: 9}]
round 1: [{players: [S1, S4], winner: S1}, {players: [S2, S3], winner: S2}]
round 2: [{players: [S1, S2], winner: S1}]
---
# case: someone who left an open table of an event that was then ended places above those who were out
# rank: S1 1, S2 1, S3 1, S4 4, S5 5, S8 5
format: single elimination
finished: yes  # warning: finished-early
players: [S1, S2, S3, {name: S4, dropped after: 2}, S5, S6, S7, S8]
round 1:
  - {players: [S1, S8], winner: S1}
  - {players: [S4, S5], winner: S4}
  - {players: [S2, S7], winner: S2}
  - {players: [S3, S6], winner: S3}
round 2:
  - {players: [S1, S4]}  # warning: no-result
  - {players: [S2, S3]}  # warning: no-result
---
# case: a finalist who left before an event was ended is second
# rank: S1 1, S2 2, S3 3, S4 3
format: single elimination
finished: yes
players: [S1, {name: S2, dropped after: 2}, S3, S4]
round 1: [{players: [S1, S4], winner: S1}, {players: [S2, S3], winner: S2}]
round 2: [{players: [S1, S2]}]  # warning: no-result
---
# case: finalists who both leave share first place
# rank: S1 1, S2 1, S3 3, S4 3
format: single elimination
players: [{name: S1, dropped after: 1}, {name: S2, dropped after: 1}, S3, S4]
round 1: [{players: [S1, S4], winner: S1}, {players: [S2, S3], winner: S2}]
---
# case: two rounds before a final that is still to come is fifth
# rank: S1 1, S3 1, S2 3, S4 5, S5 5, S6 5
format: single elimination
players: [S1, S2, S3, S4, S5, S6]
round 1: [{players: [S1, S4], winner: S1}, {players: [S2, S5], winner: S2}, {players: [S3, S6], winner: S3}]
round 2: [{players: [S1, S2], winner: S1}, {bye: S3}]
---
# case: one slot is enough to say where the other table stands
# next: S1 v S2
format: single elimination
draw: seeded
players: [S1, S2, S3, S4]
round 1: [{players: [S1, S4], winner: S1, slot: 1}, {players: [S2, S3], winner: S2}]
---
# case: a single bye that is not written has only one place in the tree
# status: running
format: single elimination
draw: bracket
players: [S1, S2, S3, S4, S5, S6]
round 1: [{players: [S1, S2], winner: S1}, {players: [S3, S4], winner: S3}, {bye: S5}]
---
# case: two byes that are not written hang on the order of the players
# status: running
format: single elimination
draw: bracket
players: [S1, S2, S3, S4, S5, S6]
round 1: [{players: [S1, S2], winner: S1}, {players: [S3, S4], winner: S3}]  # warning: no-slots
