scenarios:
  - name: two tags give two Clues, and a weak hit has its price
    steps:
      - run: ask_around
        with: {hero: nina}
        dice: [3, 3]
        answers: [[yards, plain_face], [], [], the night market, favour, sway]
        expect:
          outcome: weak
          state: {nina.clues: [{amount: 2}], nina.statuses: [{name: in debt, tier: 1}]}

  - name: being noticed hands the MC a move
    steps:
      - run: ask_around
        with: {hero: nina, power: 0}
        dice: [3, 4]
        answers: [the docks, noticed]
        expect: {state: {nina.clues: [{amount: 1}], mc_moves: 1}}
