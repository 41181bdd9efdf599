# case: winners meet winners, leaders first
# next: 1: Sol v Uma; 2: Tia v Vic
players: [Tia, Vic, Sol, Uma]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: a rematch is avoided before scores are matched
# next: Sol v Vic; Uma v Tia
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: draw}, {players: [Tia, Vic], forfeit: both}]
---
# case: when all have met, a rematch is paired and flagged
# next: Sol v Uma; Tia v Vic
# pair: rematch "Sol v Uma"
rounds: 4
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
round 3: [{players: [Sol, Vic], result: 2-0}, {players: [Tia, Uma], result: 0-2}]
---
# case: a missed round counts as a bye, so the late arrival plays
# next: Sol v Uma; Tia v Wes; bye Vic
points: yes
players: [Sol, Tia, Uma, Vic, {name: Wes, joined: 2}]
round 1:
  - {players: [Sol, Tia], result: 2-0, game points: [0, 3]}
  - {players: [Uma, Vic], result: 2-0, game points: [0, 8]}
---
# case: a dropped player is not paired, and a fixed table is kept
# next: 7: Sol v Uma; bye Vic
players: [{name: Sol, table: 7}, {name: Tia, dropped after: 1}, Uma, Vic]
rounds: 5
repeat byes: yes
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: two fixed tables at one match
# next: 2: Sol v Uma; 1: Tia v Vic
# pair: table-clash "Sol can't have table 5"
players: [{name: Sol, table: 5}, Tia, {name: Uma, table: 2}, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: one fixed table for two matches
# next: 2: Sol v Uma; 1: Tia v Vic
# pair: table-clash "Tia can't have table 2"
players: [{name: Sol, table: 2}, {name: Tia, table: 2}, Uma, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: a match that stops short is named
# pair: half-typed "(Uma v Vic) stands at 1-0"
round 1: [{players: [Sol, Tia], result: 2-0}, {table: 2, players: [Uma, Vic], games: [[W, 3]]}]
---
# case: three players are fine until round 1 is asked for
# status: upcoming
# rank: Sol 1, Uma 1
# next: none
# pair: too-few-players "has 3"
players: [Sol, Tia, Uma]
---
# case: with one player left the event is over
# status: finished
# tiebreak_points: Sol 0
# next: none
players: [Sol, {name: Tia, dropped after: 1}, {name: Uma, dropped after: 1}, {name: Vic, dropped after: 1}]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
