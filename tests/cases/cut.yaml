# case: the cut is seeded by the standings
# next: S1 v S4; S2 v S3
# rank: S1 1, S2 2, S3 3, S4 4, S5 5, S6 6
# status: running
top cut: 4
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
---
# case: the next player stands in for one who left
# next: S1 v S5; S3 v S4
top cut: 4
players: [S1, {name: S2, dropped after: 3}, S3, S4, S5, S6]
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
---
# case: the cut takes the first places and leaves the Swiss figures alone
# rank: S5 1, S3 2, S1 3, S4 3, S2 5, S6 6
# match_points: S5 0, S1 9
# secondary_points: S5 -11
# status: finished
top cut: 4
cut best of: 1
players: [S1, {name: S2, dropped after: 3}, S3, S4, S5, S6]
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
round 4: [{players: [S1, S5], result: 0-1}, {players: [S3, S4], result: 1-0}]
round 5: [{players: [S5, S3], result: 1-0}]
---
# case: a recorded cut with other players is the cut
# next: S1 v S3
# rank: S1 1, S3 1, S4 3, S6 3, S2 5, S5 6
top cut: 4
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
round 4: # warning: other-cut "has S6 and lacks S2"
  - {players: [S1, S6], result: 2-0}
  - {players: [S3, S4], result: 2-0}
---
# case: a top seed's bye need not be written
# next: S1 v S3
top cut: 3
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
round 4: [{players: [S2, S3], result: 0-2}]
---
# case: a tie on the line is flagged
top cut: 5 # warning: cut-tie "are level on the cut line"
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-0}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
---
# case: a double cut of two gives the loser a second life
# next: S1 v S2
top cut: 2
cut format: double elimination
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
round 4: [{players: [S1, S2], result: 2-0}]
---
# case: finishing before the cut leaves the Swiss ranks
# status: finished
# rank: S1 1, S2 2
top cut: 4
finished: yes
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
---
# case: larger tables deal the seeds back and forth
# next: S1 v S4 v S5 v S8; S2 v S3 v S6 v S7
table size: 4
top cut: 8
round 1:
  - {players: [S1, S2, S3, S4], games: [[1, 1, 2, 3]]}
  - {players: [S5, S6, S7, S8], games: [[4, 4, 6, 7]]}
round 2:
  - {players: [S1, S3, S5, S7], games: [[1, 1, 4, 6]]}
  - {players: [S2, S4, S6, S8], games: [[2, 2, 5, 7]]}
round 3:
  - {players: [S1, S2, S3, S4], games: [[1, 1, 2, 3]]}
  - {players: [S5, S6, S7, S8], games: [[4, 4, 6, 7]]}
---
# case: a smaller cut than was set is the cut
# status: finished
# rank: S1 1, S2 2, S3 3
top cut: 4
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
round 4: [{players: [S1, S2], result: 2-0}] # warning: other-cut "lacks S3 and S4"
---
# case: seeds between those who have played are waiting
# next: S2 v S3
top cut: 4
round 1: [{players: [S1, S6], result: 2-0}, {players: [S2, S5], result: 2-1}, {players: [S3, S4], result: 2-0}]
round 2: [{players: [S1, S3], result: 2-0}, {players: [S2, S6], result: 2-0}, {players: [S4, S5], result: 2-0}]
round 3: [{players: [S1, S2], result: 2-0}, {players: [S3, S5], result: 2-0}, {players: [S4, S6], result: 2-0}]
round 4: [{players: [S1, S4], result: 2-0}]
---
# case: a seed who is level with the lowest one playing may be waiting too
# rank: S1 1, S2 1, S3 3, S4 4
top cut: 3
tie breakers: no
players: [S1, S2, S3, S4]
round 1: [{players: [S1, S4], result: 2-0}, {players: [S2, S3], result: 2-0}]
round 2: [{players: [S2, S4], result: 2-0}, {players: [S3, S1], result: 2-0}]
round 3: [{players: [S3, S4], result: 2-0}, {players: [S1, S2], result: 2-0}]
round 4: [{players: [S2, S3], result: 2-0}]  # warning: no-slots
---
# case: a place in the cut stays with a level player who had its bye and was then disqualified
# rank: C 1, A 2, D 3
# unranked: B
# status: finished
top cut: 3
players: [A, {name: B, disqualified: yes}, C, D]
tie breakers: no
rounds: 3
round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]
round 2: [{players: [A, C], result: 2-0}, {players: [B, D], result: 2-0}]
round 3: [{players: [A, D], result: 2-0}, {players: [B, C], result: 1-1}]
round 4: [{players: [A, C], result: 0-2}]
---
# case: a cut that passed over a disqualified leader is the one that was earned
# rank: B 1, C 2, D 3
top cut: 2
players: [{name: A, disqualified: yes}, B, C, D]
tie breakers: no
rounds: 3
round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]
round 2: [{players: [A, C], result: 2-0}, {players: [B, D], result: 2-0}]
round 3: [{players: [A, D], result: 2-0}, {players: [B, C], result: 1-1}]
round 4: [{players: [B, C], result: 2-0}]
---
# case: a bye that is not written hangs on the draw if two seeds are level
# next: A v B
top cut: 3
players: [A, B, C, D]
tie breakers: no
rounds: 3
round 1: [{players: [A, B], result: 1-1}, {players: [C, D], result: 2-0}]
round 2: [{players: [A, C], result: 2-0}, {players: [B, D], result: 2-0}]
round 3: [{players: [A, D], result: 2-0}, {players: [B, C], result: 2-0}]
round 4: [{players: [B, C], result: 2-0}]  # warning: no-slots
