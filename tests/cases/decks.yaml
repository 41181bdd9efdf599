# case: a constructed deck
decks: personal
constructed: yes
players:
  - name: Sol
    deck:
      - {card: Spark, colors: [red], count: 4} # warning: deck-list "29 cards, not 30" # warning: deck-list "4 of "Spark""
      - {card: Wave, colors: blue, count: 22} # warning: deck-list "22 of"
      - {card: Marsh, colours: [blue, green]} # warning: deck-list ""Marsh" is blue and green, but Sol's deck is red and blue"
      - {card: Steam, colors: red/blue}
      - Riddle # warning: deck-list "no colours"
---
# case: a drafted card needs only one of the colours, and must be in the pool
decks: draft
players:
  - name: Sol
    colors: [red, blue]
    deck:
      - {card: spark, count: 26}
      - {card: Marsh, count: 2} # warning: deck-list "their pool has 1"
      - {card: Fern, count: 2} # warning: deck-list "is green"
    pool:
      - {card: Spark, colors: [red], count: 39}
      - {card: Marsh, colors: [blue, green]}
      - {card: Fern, colors: [green], count: 2}
  - name: Tia # warning: deck-list "2 colours at most"
    colors: [red, blue, green]
    pool:
      - {card: Spark, colors: [purple]} # warning: deck-list "1 cards, not 42" # warning: deck-list "but red above"
---
# case: a list that can't be read does not stop the results
# match_points: Sol 3
decks: personal
players:
  - name: Sol
    deck:
      - {card: Spark, colors: [gren], count: many} # warning: deck-list "Did you mean "green"?" # warning: deck-list "many"
  - Tia
  - Uma
  - Vic
round 1: [{players: [Sol, Tia], result: 2-0}, {players: [Uma, Vic], result: 2-0}]
---
# case: colours are inferred from most of the deck, two at most
decks: draft
players:
  - name: Sol
    deck:
      - {card: Fern, colors: [green], count: 14}
      - {card: Hex, colors: [purple], count: 14}
      - {card: Spark, colors: [red], count: 2} # warning: deck-list "Sol's deck is purple and green"
