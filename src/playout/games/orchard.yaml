# HABA's Orchard (Obstgarten), as in Markus Shepherd's "Child's play: How hard is Orchard?" (2024).
title: Orchard
family: collect
players: 4
turn_name: roll
trees: [apple, pear, cherry, plum]
fruit: 10
basket: 2
ravens: 9
strategy: fullest
