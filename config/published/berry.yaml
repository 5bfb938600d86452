citation: Nick Berry, DataGenetics (November 2011)
note: Simulated, for one player who wins by reaching or passing 100.
second_hand: true
scenarios:
  - game: chutes-and-ladders
    variants: [no-exact-landing]
    set: {players: 1}
    figures:
      - {measure: mean_turns, value: 36.2}
      - {measure: mode_turns, value: 20}
      - {measure: share, high: 100, value: 97.6%}
      - measure: percentile_turns
        percent: 50
        value: 29
        note: Our median is the least length that half of all games end within.
