# case: those not checked in are left out, and whoever pairs is told
# pair: left-out "left out of round 1: Tia and Xan."
# status: upcoming
players:
  - {name: Sol, checked in: yes}
  - Tia
  - {name: Uma, checked in: yes}
  - {name: Vic, checked in: yes}
  - {name: Wes, checked in: yes}
  - {name: Xan, checked in: no}
  - {name: Yul, dropped after: 0}
---
# case: a check-in of three pairs nobody
# pair: too-few-players "Not checked in: Vic and Wes"
# next: none
players: [{name: Sol, checked in: yes}, {name: Tia, checked in: yes}, {name: Uma, checked in: yes}, Vic, Wes]
---
# case: someone who has played needs no check-in, and someone left out has missed no round that is warned of
# next: Sol v Uma; Tia v Vic
# rank: Sol 1, Uma 1, Tia 3, Vic 3, Wes 5
# unranked: Wes
players: [{name: Sol, checked in: yes}, Tia, Uma, Vic, Wes]
round 1:
  - {players: [Sol, Tia], result: 2-0}
  - {players: [Uma, Vic], result: 2-0}
---
# case: the waiting list is told, and passes over those who need no seat
# pair: waiting-list "On the waiting list: Yul and Zed."
capacity: 4
players: [Sol, {name: Tia, dropped after: 0}, Uma, {name: Vic, joined: 2}, Wes, Xan, Yul, Zed]
---
# case: a disqualification frees no seat in a round 1 that is played, and "joined" lets someone in
# next: Sol v Uma; Tia v Xan
capacity: 4
players: [Sol, {name: Tia, avoid: [Wes]}, Uma, {name: Vic, disqualified: yes}, Wes, {name: Xan, joined: 2}]
round 1:
  - {players: [Sol, Tia], result: 2-0}
  - {players: [Uma, Vic], result: 2-0}
---
# case: a round sat out counts as a bye for the pairing, and as two games lost
# secondary_points: Wes -4, Tia -3
# losses: Wes 0
players: [Sol, Tia, Uma, Vic, {name: Wes, sits out: [1, 3]}]
round 1:
  - {players: [Sol, Tia], result: 2-1}
  - {players: [Uma, Vic], result: 2-0}
---
# case: an event is not over because all but one sit a round out
# status: running
# next: none
# pair: too-few-players "round 2 needs two players"
players: [Sol, {name: Tia, sits out: 2}, {name: Uma, sits out: 2}, {name: Vic, sits out: 2}]
round 1:
  - {players: [Sol, Tia], result: 2-0}
  - {players: [Uma, Vic], result: 2-0}
---
# case: playing in a round that one sits out is named at both places
players:
  - {name: Sol, sits out: 1} # error: not-in "Sol sits out round 1, but is in it (see line 9)"
  - Tia
  - Uma
  - Vic
  - {name: Wes, sits out: 1} # error: not-in "see line 11"
round 1:
  - {players: [Sol, Tia], result: 2-0} # error: not-in "Sol is in round 1, but sits it out (see line 3)"
  - {players: [Uma, Vic], result: 2-0}
  - bye: Wes # error: not-in "see line 7"
---
# case: the top cut can't be sat out
# next: Sol v Uma
rounds: 3
top cut: 2
players:
  - {name: Sol, sits out: 4} # warning: not-used "there are 3 Swiss rounds"
  - Tia
  - Uma
  - Vic
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
round 3: [{players: [Sol, Vic], result: 2-0}, {players: [Uma, Tia], result: 2-0}]
---
# case: keeping apart comes before equal scores, for as long as it lasts
# next: Sol v Vic; Uma v Tia
avoid rounds: 2
players: [Sol, Tia, {name: Uma, avoid: [Sol]}, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: and by default it lasts for round 1
# next: Sol v Uma; Tia v Vic
players: [Sol, Tia, {name: Uma, avoid: [Sol]}, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: the organizer hears when two can't be kept apart
# pair: not-kept-apart "could not be kept apart"
players: [{name: Sol, avoid: [Tia, Uma, Vic]}, Tia, Uma, Vic]
---
# case: a chosen bye in the last Swiss round ends nothing, and nobody has missed that round
# status: running
# next: Uma v Wes; Vic v Tia
# secondary_points: Sol 6, Uma 4
rounds: 3
top cut: 2
players: [Sol, Tia, Uma, Vic, Wes]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}, bye: Wes]
round 2: [{players: [Sol, Wes], result: 2-0}, {players: [Uma, Tia], result: 2-0}, bye: Vic]
round 3: [bye: Sol]
---
# case: chosen byes that leave one player give them a bye too
# next: bye Vic
players: [Sol, Tia, Uma, Vic]
round 1: [bye: Sol, bye: Tia, bye: Uma]
---
# case: an event that is finished on a round of byes does not count them
# match_points: Vic 0
finished: yes # warning: finished-early
players: [Sol, Tia, Uma, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [bye: Vic] # warning: no-result "counts for nothing"
---
# case: the disqualified come last, and only those strictly below them move up
# rank: Uma 1, Tia 2, Sol 3, Vic 3
# defeated_match_points: Uma 0
players: [{name: Sol, disqualified: yes}, Tia, Uma, {name: Vic, disqualified: yes}]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: a disqualified player's open table needs its result
# pair: no-result "or who forfeited"
# next: none
players: [{name: Sol, disqualified: yes}, Tia, Uma, Vic]
round 1: [{players: [Sol, Tia]}, {players: [Uma, Vic], result: 2-0}]
---
# case: a recorded cut stands when its top seed, whose bye is not written, is disqualified
# status: finished
# rank: Tia 1, Uma 2, Vic 3, Sol 4
# pair: event-over "first place goes to Tia"
rounds: 3
top cut: 3
players: [{name: Sol, disqualified: yes}, Tia, Uma, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
round 3: [{players: [Sol, Vic], result: 2-0}, {players: [Uma, Tia], result: 2-0}]
round 4: [{players: [Uma, Tia], result: 0-2}]
---
# case: a seeded tree stands when a seed whose bye is not written is disqualified
# next: Tia v Uma; bye Vic
format: single elimination
draw: seeded
players: [{name: Sol, disqualified: yes}, Tia, Uma, Vic, Wes, Xan]
round 1: [{players: [Vic, Wes], result: 2-0}, {players: [Uma, Xan], result: 2-0}]  # warning: no-slots
---
# case: someone with no pod joins the odd one
# pair: no-pod "Zed has no pod, and is paired with pod 2"
decks: draft
players: [{name: A, pod: 1}, {name: B, pod: 1}, {name: C, pod: 1}, {name: D, pod: 1}, Zed,
  {name: E, pod: 2}, {name: F, pod: 2}, {name: G, pod: 2}, {name: H, pod: 2}, {name: I, pod: 2}]
---
# case: a pod that is down to three is paired with the next smallest
# pair: pods-joined "pods 1 and 3 are paired together"
decks: draft
players: [{name: A, pod: 1}, {name: B, pod: 1}, {name: C, pod: 1}, {name: D, pod: 1, dropped after: 0},
  {name: E, pod: 2}, {name: F, pod: 2}, {name: G, pod: 2}, {name: H, pod: 2}, {name: I, pod: 2},
  {name: J, pod: 3}, {name: K, pod: 3}, {name: L, pod: 3}, {name: M, pod: 3}]
---
# case: faults in a draft's seats
decks: draft
players:
  - {name: Sol, pod: 1, seat: 1}
  - {name: Tia, pod: 1, seat: 2}
  - {name: Uma, pod: 1, seat: 2} # warning: given-twice "Uma and Tia both have seat 2 in pod 1"
  - {name: Vic, pod: 11, seat: 4} # warning: pod-of-one "Enter pod 1, or clear it"
  - {name: Wes, seat: 5} # warning: no-pod "Fill in "pod""
---
# case: keys that do nothing in a knock-out
format: double elimination
third place: yes # warning: not-used "single elimination"
avoid rounds: 2 # warning: not-used "Swiss"
pod rounds: 2 # warning: not-used "a draft"
players:
  - {name: Sol, sits out: 1} # warning: not-used "dropped after"
  - {name: Tia, avoid: [Sol]} # warning: not-used "Swiss"
  - {name: Uma, pod: 1} # warning: not-used "Set "decks" to draft"
  - {name: Vic, seat: 1} # warning: not-used "A fixed table"
round 1: [{players: [Sol, Tia]}, {players: [Uma, Vic]}]
---
# case: nobody is kept from themselves
players:
  - {name: Sol, avoid: [Sol]} # error: bad-value "themselves"
  - Tia
---
# case: third place at larger tables
format: single elimination
table size: 4
third place: yes # warning: not-used "tables of two. Set it to no"
---
# case: the only semi-finalist who stays is third
# rank: Sol 1, Uma 1, Vic 3, Tia 4
# next: Sol v Uma
format: single elimination
third place: yes
players: [Sol, {name: Tia, dropped after: 1}, Uma, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: an event goes on until third place is decided
# status: running
# rank: Uma 1, Sol 2, Tia 3, Vic 3
format: single elimination
draw: seeded
players: [Sol, Uma, Vic, Tia]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]  # warning: no-slots
round 2: [{players: [Tia, Vic]}, {players: [Sol, Uma], result: 0-2}]
---
# case: a match for third place that neither comes to leaves it shared
# status: finished
# rank: Uma 1, Sol 2, Tia 3, Vic 3
format: single elimination
third place: yes
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 0-2}, {players: [Tia, Vic], forfeit: both}]
---
# case: a final whose semi-finals were both corrected is not taken for a match for third place
format: single elimination
round 1: [{players: [Sol, Tia], result: 0-2}, {players: [Uma, Vic], result: 0-2}]
round 2: [{players: [Sol, Uma]}] # error: already-out "beside the final" # error: already-out "Uma went out"
---
# case: third place is still played when a finalist has left
# rank: Sol 1, Uma 2, Tia 3, Vic 3
# next: Tia v Vic; bye Sol
# status: running
format: single elimination
third place: yes
players: [Sol, Tia, {name: Uma, dropped after: 1}, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: third place is not for those who lost earlier
format: single elimination
third place: yes
round 1: [{players: [A, B], winner: A}, {players: [C, D], winner: C}, {players: [E, F], winner: E}, {players: [G, H], winner: G}]
round 2: [{players: [A, C], winner: A}, {players: [E, G], winner: E}]
round 3:
  - {players: [A, E], winner: A}
  - {players: [B, G], winner: G} # error: already-out "B went out in round 1" # error: already-out "G went out in round 2"
---
# case: third place after the final is told where it belongs
format: single elimination
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 0-2}]
round 3: [{players: [Tia, Vic]}] # error: already-out "belongs in round 2" # error: already-out "Vic went out"
---
# case: a knock-out that is finished early is shared
# rank: Sol 1, Uma 1, Tia 3, Vic 3
# pair: event-over "first place goes to Sol and Uma"
format: single elimination
finished: yes # warning: finished-early "Sol and Uma are still in, so they share first place"
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: a bye in a round that was paired but never played does not win the event
# rank: Sol 1, Wes 2, Uma 3
# match_points: Sol 9, Wes 6, Uma 6
# tiebreak_points: Sol 3, Wes 3, Uma 2
# status: finished
rounds: 4
finished: yes
players: [Sol, Tia, Uma, Vic, Wes]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}, bye: Wes]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Wes, Tia], result: 2-0}, bye: Vic]
round 3: [{players: [Sol, Wes], result: 2-0}, {players: [Uma, Tia], result: 2-0}, bye: Vic]
round 4: [{players: [Sol, Vic]}, {players: [Wes, Tia]}, bye: Uma] # warning: no-result "counts for nothing"
---
# case: a rematch that was paired but never played leaves the first final to decide
# rank: Uma 1, Sol 2, Tia 3, Vic 4
format: double elimination
finished: yes
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
round 3: [{players: [Uma, Tia], result: 2-0}, bye: Sol]
round 4: [{players: [Sol, Uma], result: 1-2}]
round 5: [{players: [Sol, Uma]}] # warning: no-result "marked finished"
---
# case: once round 1 is paired, the waiting list is those who are in no round, wherever they are listed
# status: finished
# rank: Wes 1, Yul 2, Xan 3, Zed 3, Abe 5
# unranked: Abe, Bo
format: single elimination
capacity: 4
players: [Abe, Bo, Wes, Xan, Yul, Zed]
round 1: [{players: [Wes, Xan], winner: Wes}, {players: [Yul, Zed], winner: Yul}]
round 2: [{players: [Wes, Yul], winner: Wes}]
---
# case: someone who is in, but in no round yet, keeps a rank while the event runs
# rank: Sol 1, Wes 3
# unranked: Xan
players: [Sol, Tia, Uma, Vic, {name: Wes, joined: 2}, {name: Xan, dropped after: 0}]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: someone who never came has no rank once the event is over, and is not warned about
# status: finished
# unranked: Wes
players: [Sol, Tia, Uma, Vic, Wes]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
round 2: [{players: [Sol, Uma], result: 2-0}, {players: [Tia, Vic], result: 2-0}]
round 3: [{players: [Sol, Vic], result: 2-0}, {players: [Tia, Uma], result: 2-0}]
---
# case: tables are numbered from the first table, around a fixed one
# next: 11: Sol v Uma; 3: Tia v Vic
first table: 11
players: [Sol, {name: Tia, table: 3}, Uma, Vic]
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: someone who will leave after round 1 counts towards the four
# next: A v D; B v C
format: single elimination
draw: seeded
players: [A, B, C, {name: D, dropped after: 1}]
---
# case: a disqualification does not excuse playing after leaving
players: [A, B, C, {name: D, dropped after: 1, disqualified: yes}]
round 1: [{players: [A, B], result: 2-0}, {players: [C, D], result: 2-0}]
round 2: [{players: [A, C], result: 2-0}, {players: [B, D], result: 2-0}]  # error: not-in "dropped after round 1"
