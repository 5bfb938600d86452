# The long board and its 64 cards, as transcribed in William Jackson's `candy-land` repository.
title: Candy Land (classic board)
players: 4
turn_name: draw
board:
  spaces: [
    red, purple, yellow, blue, orange, green, red, purple,
    {color: pink, name: cupcake},
    yellow, blue, orange, green, red, purple, yellow, blue, orange, green,
    {color: pink, name: ice-cream},
    red, purple, yellow, blue, orange, green, red, purple, yellow, blue, orange, green,
    red, purple, yellow, blue, orange, green, red, purple, yellow,
    {color: pink, name: gummy-star},
    blue, orange, green, red, purple, yellow, blue, orange, green, red, purple, yellow,
    blue, orange, green, red, purple, yellow, blue, orange, green, red, purple, yellow,
    blue, orange,
    {color: pink, name: gingerbread},
    green, red, purple, yellow, blue, orange, green, red, purple, yellow, blue, orange,
    green, red, purple, yellow, blue, orange, green, red, purple, yellow,
    {color: pink, name: lollipop},
    blue, orange, green, red, purple, yellow, blue, orange, green,
    {color: pink, name: popsicle},
    red, purple, yellow, blue, orange, green, red, purple, yellow, blue, orange, green,
    red, purple,
    {color: pink, name: chocolate},
    blue, orange, green, red, purple, yellow, blue, orange, green, red, purple, yellow,
    blue, orange, green,
  ]
  jumps: {4: 60, 29: 41}  # the bridges
  special:  # licorice
    45: {miss_turns: 1}
    76: {miss_turns: 1}
chance:
  bag:
    red: {color: red, count: 6}
    purple: {color: purple, count: 5}
    yellow: {color: yellow, count: 6}
    blue: {color: blue, count: 6}
    orange: {color: orange, count: 6}
    green: {color: green, count: 6}
    double-red: {color: red, times: 2, count: 4}
    double-purple: {color: purple, times: 2, count: 4}
    double-yellow: {color: yellow, times: 2, count: 4}
    double-blue: {color: blue, times: 2, count: 4}
    double-orange: {color: orange, times: 2, count: 3}
    double-green: {color: green, times: 2, count: 3}
    cupcake: {go_to: cupcake}
    ice-cream: {go_to: ice-cream}
    gummy-star: {go_to: gummy-star}
    gingerbread: {go_to: gingerbread}
    lollipop: {go_to: lollipop}
    popsicle: {go_to: popsicle}
    chocolate: {go_to: chocolate}
rules: {effects: last_move}
variants:
  sticky-spaces:  # as in older editions: licorice holds a piece until it draws that color
    board.special.45: {hold_until: color}
    board.special.76: {hold_until: color}
  no-going-back: {rules.backward_go_to: false}
  send-home: {rules.occupied: send_home}
  cards-put-back: {chance.replace: true}
