# The Dutch rules, as modelled among the examples of the mCRL2 toolset; see also Groote, Wiedijk
# and Zantema, "A probabilistic analysis of the Game of the Goose", SIAM Review 58 (2016).
title: The Game of the Goose
players: 2
turn_name: roll
board:
  length: 63
  jumps: {6: 12, 42: 30, 58: 0}
  special:
    start:
      occupied: stay
      instead: {4+5: {go_to: 53}, 3+6: {go_to: 26}}
    6: {name: bridge}
    19: {name: inn, miss_turns: 1}
    31: {name: well, hold_until: relieved, occupied: share}
    42: {name: maze}
    52: {name: prison, hold_until: relieved, occupied: share}
    58: {name: death}
    # the geese
    5: {repeat: true}
    9: {repeat: true}
    14: {repeat: true}
    18: {repeat: true}
    23: {repeat: true}
    27: {repeat: true}
    32: {repeat: true}
    36: {repeat: true}
    41: {repeat: true}
    45: {repeat: true}
    50: {repeat: true}
    54: {repeat: true}
    59: {repeat: true}
chance: {dice: 2d6}
rules: {finish: bounce, occupied: stay}
variants:
  swap: {rules.occupied: swap, board.special.start.occupied: share}
