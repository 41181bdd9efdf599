# A sample with made-up players. Delete it when you have an event of your own.
name: Sample Event
date: 2026-01-09
notes: This is a sample. Its players and results are made up.
players: [Sample Ann, Sample Bo, Sample Col, Sample Di]

round 1:
  - {table: 1, players: [Sample Ann, Sample Bo], result: 2-0}
  - {table: 2, players: [Sample Col, Sample Di], result: 2-1}

round 2:
  - {table: 1, players: [Sample Ann, Sample Col], result: 1-2}
  - {table: 2, players: [Sample Di, Sample Bo], result: 1-1-1}

round 3:
  - {table: 1, players: [Sample Col, Sample Bo], result: 0-2}
  - {table: 2, players: [Sample Ann, Sample Di], result: 2-1}
