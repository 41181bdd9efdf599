title: Sample
url: https://example.org/club/
accent: blue
show next round: no
players: [{name: Col, also: [Colin], shown as: C.}]
seasons: {Sample: {points by place: [3, 2, 1], best: 2}}
