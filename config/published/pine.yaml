citation: James Pine, a study of Hi Ho! Cherry-O
note: >-
  The means and standard deviations are of 10,000 simulated games each. His other remarks are
  judged as statements about the game itself.
games: 10_000
scenarios:
  - game: hi-ho-cherry-o
    set: {players: 1}
    figures:
      - {measure: shortest_turns, value: 3, exact: true}
      - &under-40
        measure: share
        high: 39
        value: 90%
        reading: at_least
        exact: true
        note: >-
          "90% take fewer than 40 spins" is read as a claim that at least 90% do, for each number
          of players. Whether it is 90% to the nearest point is shown as within rounding.
      - &70-or-more
        measure: share
        low: 70
        value: 1%
        reading: at_most
        exact: true
        note: >-
          "1% take 70 or more" is read as a claim that at most 1% do, for each number of players.
          Whether it is 1% to the nearest point is shown as within rounding.
  - game: hi-ho-cherry-o
    set: {players: 2}
    figures:
      - {measure: mean_turns, value: 18.619100}
      - {measure: sd_turns, value: 12.388267}
      - &added-player
        measure: turns_per_added_player
        value: 3
        exact: true
        note: '"About 3 spins" is read as 3 to the nearest spin.'
      - *under-40
      - *70-or-more
  - game: hi-ho-cherry-o
    set: {players: 3}
    figures:
      - {measure: mean_turns, value: 21.197900}
      - {measure: sd_turns, value: 12.418629}
      - *added-player
      - *under-40
      - *70-or-more
  - game: hi-ho-cherry-o
    set: {players: 4}
    figures:
      - {measure: mean_turns, value: 24.335700}
      - {measure: sd_turns, value: 12.889896}
      - *added-player
      - *under-40
      - *70-or-more
