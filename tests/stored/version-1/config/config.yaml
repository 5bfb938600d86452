# A study as it was stored in format version 1. Nothing in this folder may be rewritten.
seed: 5
experiments:
  own:
    game: little
    games: 2000
    keep_games: true
    sweep: {variant: [standard, cards]}
  together:
    game: team
    games: 2000
    targets: {team_win_probability: {at_least: 50%}}
