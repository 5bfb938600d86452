# HABA's First Orchard, as in Markus Shepherd's "Child's play: How hard is Orchard?" (2024).
title: First Orchard
family: collect
players: 2
turn_name: roll
trees: [red-apple, green-apple, pear, plum]
fruit: 4
basket: 1
ravens: 6
strategy: fullest
variants:
  short-path: {ravens: 5}
