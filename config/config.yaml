# The experiments that `snakemake --cores 8` runs. See docs/experiments.md.
title: How long do these games take, and does going first matter?
seed: 1

experiments:
  cherry-o:
    title: Hi Ho! Cherry-O
    game: hi-ho-cherry-o
    games: 1_000_000
    sweep: {players: [1, 2, 3, 4]}

  fruit:
    title: Hi Ho! Cherry-O with more or less fruit
    game: hi-ho-cherry-o
    games: 1_000_000
    sweep:
      fruit: {from: 4, to: 16, step: 2}
      players: [1, 2, 3, 4]

  candy-land:
    title: Candy Land, 83 spaces
    game: candy-land-83
    games: 1_000_000
    sweep: {players: [2, 3, 4]}

  candy-land-classic:
    title: Candy Land, the long board
    game: candy-land-classic
    games: 1_000_000
    sweep: {variant: [standard, sticky-spaces, no-going-back]}

  chutes-and-ladders:
    title: Chutes and Ladders
    game: chutes-and-ladders
    games: 1_000_000
    sweep: {players: [1, 2, 3, 4]}

  chutes-editions:
    title: Chutes and Ladders alone, by other editions' rules
    game: chutes-and-ladders
    games: 1_000_000
    set: {players: 1}
    sweep: {variant: [standard, chute-on-47, no-exact-landing]}

  house-rules:
    title: House rules for Chutes and Ladders
    game: chutes-and-ladders
    games: 1_000_000
    sweep:
      variant:
        - standard
        - roll-again-on-six
        - six-to-start
        - three-sixes
        - start-on-one
        - no-exact-landing
        - bounce
        - send-home
        - head-start
        - finish-the-round
    baseline: standard

  goose:
    title: The Game of the Goose
    game: goose
    games: 1_000_000
    sweep: {variant: [standard, swap]}

  orchard:
    title: Orchard
    game: orchard
    games: 1_000_000
    sweep: {strategy: [fullest, emptiest, random]}
    baseline: {strategy: fullest}

  first-orchard:
    title: First Orchard
    game: first-orchard
    games: 1_000_000
    sweep:
      ravens: [4, 5, 6]
      strategy: [fullest, emptiest, random]

  treasure-trail:
    title: Designing a board to a target
    game: treasure-trail
    games: 1_000_000
    sweep:
      spaces: [26, 30, 34, 38, 42]
      players: [2, 3]
    targets:
      length: {share: 70%, minutes: {from: 4, to: 10}}
      seat_gap: {at_most: 8%}

published:
  - published/pine.yaml
  - published/pearson.yaml
  - published/althoen.yaml
  - published/broman.yaml
  - published/berry.yaml
  - published/jackson.yaml
  - published/goose.yaml
  - published/shepherd.yaml
