# The Milton Bradley board, in the edition whose chute starts on 48.
title: Chutes and Ladders
players: 2
turn_name: roll
board:
  length: 100
  jumps:
    # ladders
    1: 38
    4: 14
    9: 31
    21: 42
    28: 84
    36: 44
    51: 67
    71: 91
    80: 100
    # chutes
    16: 6
    48: 26
    49: 11
    56: 53
    62: 19
    64: 60
    87: 24
    93: 73
    95: 75
    98: 78
chance: {dice: 1d6}
rules: {finish: exact}
variants:
  chute-on-47: {board.jumps.48: null, board.jumps.47: 26}
  roll-again-on-six: {rules.roll_again_on: 6}
  six-to-start: {rules.start_on: 6}
  three-sixes: {rules.roll_again_on: 6, rules.send_back: {roll: 6, in_a_row: 3}}
  start-on-one: {rules.start: 1}
  no-exact-landing: {rules.finish: reach}
  bounce: {rules.finish: bounce}
  send-home: {rules.occupied: send_home}
  head-start: {rules.head_start.2: 10}
  finish-the-round: {rules.end: round}
  play-on: {rules.end: all_but_one}
