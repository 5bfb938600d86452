# The rules as in James Pine's study of the game. A piece's space is the fruit in its bucket.
title: Hi Ho! Cherry-O
players: 2
turn_name: spin
parameters: {fruit: board.length}
board: {length: 10}
chance:
  spinner:
    one: {move: 1}
    two: {move: 2}
    three: {move: 3}
    four: {move: 4}
    dog: {move: -2}
    bird: {move: -2}
    spill: {go_to: start}
variants:
  no-spill: {chance.spinner.spill.weight: 0}
  exact-finish: {rules.finish: exact}
  finish-the-round: {rules.end: round}
  play-on: {rules.end: all_but_one}
