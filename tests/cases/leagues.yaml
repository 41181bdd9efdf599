# case: of two who are level, the winner of their match is ahead, even with worse games
# status: finished
# rank: Tia 1, Sol 2, Uma 3, Vic 4
# head_to_head_points: Tia 3, Sol 0, Uma 3, Vic 0
# secondary_points: Tia -4, Sol 1
# next: none
format: round robin
players: [Sol, Tia, Uma, Vic]
round 1: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 0-2}]
round 2: [{players: [Sol, Vic], result: 2-0}, {players: [Tia, Uma], result: 2-1}]
round 3: [{players: [Sol, Tia], result: 1-2}, {players: [Uma, Vic], result: 2-1}]
---
# case: a rest costs nothing, a written bye earns nothing, and results come in any order
# status: running
# match_points: Sol 3, Wes 0, Tia 0
# secondary_points: Sol 2, Wes 0, Uma -4
# next: none
format: round robin
players: [Sol, Tia, Uma, Vic, Wes]
round 1:
  - {players: [Sol, Tia]}
  - {players: [Uma, Vic]}
  - bye: Wes  # warning: not-used "Wes rests here"
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Wes]}]
---
# case: two leavers both forfeit their table, whatever round they give, and joined means nothing
# status: running
# losses: Uma 2, Vic 3
# wins: Sol 2, Tia 1, Uma 1
# unranked: Vic
format: round robin
players: [Sol, {name: Tia, joined: 3}, {name: Uma, dropped after: 0}, {name: Vic, disqualified: yes}]
round 1: [{players: [Sol, Tia]}, {players: [Uma, Vic]}]
round 2: [{players: [Sol, Uma]}, {players: [Tia, Vic]}]
round 3: [{players: [Sol, Vic]}, {players: [Tia, Uma], result: 0-2}]
---
# case: someone without matches keeps a league running, and is the only one whom pairing adds
# status: running
# next: Sol v Wes; Tia v Wes; Uma v Wes; Vic v Wes
format: round robin
players: [Sol, Tia, Uma, Vic, Wes]
round 1: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 0-2}]
round 2: [{players: [Sol, Vic], result: 2-0}, {players: [Tia, Uma], result: 2-1}]
round 3: [{players: [Sol, Tia], result: 1-2}, {players: [Uma, Vic], result: 2-1}]
---
# case: ended sooner, open tables count for nothing but a leaver's, and someone with no match has no rank
# status: finished
# rank: Sol 1, Tia 2, Vic 4
# match_points: Sol 6, Tia 3, Uma 3
# unranked: Wes
format: round robin
finished: yes
players: [Sol, Tia, Uma, {name: Vic, dropped after: 9}, Wes]
round 1: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic]}]
round 2: [{players: [Sol, Vic]}, {players: [Tia, Uma]}]
round 3: [{players: [Sol, Tia]}, {players: [Uma, Vic]}]
---
# case: a cut follows a league, without its leaver, even if more rounds were planned than it took
# next: Sol v Uma
format: round robin
rounds: 5
top cut: 2
players: [Sol, {name: Tia, dropped after: 7}, Uma, Vic]
round 1: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 0-2}]
round 2: [{players: [Sol, Vic], result: 2-0}, {players: [Tia, Uma], result: 2-1}]
round 3: [{players: [Sol, Tia], result: 1-2}, {players: [Uma, Vic], result: 2-1}]
---
# case: a cut that began sooner leaves open tables alone, also when one of its players leaves
# status: finished
# rank: Tia 1, Sol 2, Uma 3, Vic 4
# match_points: Sol 3, Tia 3, Vic 0
format: round robin
top cut: 2
players: [{name: Sol, dropped after: 4}, Tia, Uma, Vic]
round 1: [{players: [Sol, Uma], result: 2-1}, {players: [Tia, Vic], result: 2-0}]
round 2: [{players: [Sol, Vic]}, {players: [Tia, Uma]}]
round 3: [{players: [Sol, Tia]}, {players: [Uma, Vic]}]
round 4: [{players: [Tia, Sol], forfeit: Sol}]
---
# case: someone who missed the cut and goes home during it forfeits nothing
# rank: Uma 3, Vic 4
# match_points: Sol 3, Tia 3, Uma 0, Vic 0
format: round robin
top cut: 2
players: [Sol, Tia, Uma, {name: Vic, dropped after: 4}]
round 1: [{players: [Sol, Uma], result: 2-1}, {players: [Tia, Vic], result: 2-0}]
round 2: [{players: [Sol, Vic]}, {players: [Tia, Uma]}]
round 3: [{players: [Sol, Tia]}, {players: [Uma, Vic]}]
round 4: [{players: [Tia, Sol]}]
---
# case: open tables hold up the cut
# next: none
# pair: no-result "2 matches have no result yet: Sol v Vic and Tia v Uma. The top cut can start without them"
format: round robin
top cut: 2
players: [Sol, Tia, Uma, Vic]
round 1: [{players: [Sol, Uma], result: 2-1}, {players: [Tia, Vic], result: 2-0}]
round 2: [{players: [Sol, Vic]}, {players: [Tia, Uma]}]
round 3: [{players: [Sol, Tia], result: draw}, {players: [Uma, Vic], result: draw}]
---
# case: one meeting too many, a player against themselves, and a round past the last
format: round robin
meetings: 2
rounds: 3
players: [Sol, Tia, Uma, Vic]
round 1: [{players: [Sol, Tia]}, {players: [Sol, Uma]}]
round 2: [{players: [Tia, Sol]}]
round 3:
  - {players: [Sol, Tia]}  # error: met-too-often "Sol and Tia have met already"
  - {players: [Vic, Vic]}  # error: seated-twice
round 4: [{players: [Uma, Vic]}]  # error: too-many-rounds
---
# case: settings that don't go with a round robin
format: round robin
table size: 3  # error: contradiction "tables of two"
days per round: 7  # warning: not-used "counts from a"
players: [Sol, Tia, Uma, Vic]
---
# case: a round robin's settings do nothing in Swiss
meetings: 2  # warning: not-used "a round robin"
days per round: 7  # warning: not-used "a round robin"
players: [Sol, Tia, Uma, Vic]
---
# case: placings may leave gaps, and those with none share the rank after the worst
# status: finished
# rank: Sol 1, Tia 5, Uma 5, Vic 6, Wes 6
# next: none
# pair: event-over "first place goes to Sol"
finished: yes
capacity: 4
players: [Vic, {name: Tia, place: 5th-8th}, {name: Uma, place: T5}, {name: Sol, place: 1st, checked in: yes}, Wes]
---
# case: placings that are shared put the rest after all of them, in any format and with a field of any size
# status: finished
# rank: Sol 1, Tia 1, Uma 3
format: single elimination
finished: yes
players: [{name: Sol, place: 1}, {name: Tia, place: 1}, Uma]
---
# case: a place means nothing in an event that is not finished
# status: upcoming
# rank: Sol 1, Tia 1
players: [{name: Sol, place: 2}, {name: Tia, place: 1}, Uma, Vic]
---
# case: a place means nothing in an event with rounds
# rank: Sol 1, Tia 3
format: single elimination
finished: yes
players: [{name: Sol, place: 2}, {name: Tia, place: 1}, Uma, Vic]
round 1: [{players: [Sol, Tia], winner: Sol}, {players: [Uma, Vic], winner: Uma}]
round 2: [{players: [Sol, Uma], winner: Sol}]
---
# case: a place may hold anything while it means nothing
players: [{name: Sol, place: Leeds}, {name: Tia, place: [1, 2]}, Uma, Vic]
---
# case: with placings only, a place must be a number
finished: yes
players:
  - {name: Sol, place: 1}
  - {name: Tia, place: top four}  # error: bad-place "top four"
---
# case: someone who was never given a match has no claim on the cut
# status: finished
# unranked: Wes
format: round robin
top cut: 2
rounds: 3
players: [Sol, Tia, Uma, Vic, Wes]
round 1: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic]}]
round 2: [{players: [Sol, Vic], result: 2-0}, {players: [Tia, Uma]}]
round 3: [{players: [Sol, Tia], result: 2-1}, {players: [Uma, Vic]}]
round 4: [{players: [Sol, Tia], result: 2-0}]
---
# case: a round in which only some have met is not taken for the cut
format: round robin
top cut: 2
players: [A, B, C, D, E]
round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]
round 2: [{players: [A, C], result: 2-0}, {players: [B, D], result: 2-0}]
round 3: [{players: [A, D], result: 2-0}, {players: [B, C], result: 2-0}]
round 4: [{players: [A, E], result: 2-0}, {players: [B, C]}]  # error: met-too-often
