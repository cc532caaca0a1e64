scenarios:
  - name: a roll adds to the pot, and a 1 loses it and the turn
    start:
      expect:
        state: {active: player_1, turn: 1, over: no, winners: []}
    steps:
      - run: roll_die
        dice: [5]
        expect:
          state: {pot: 5, active: player_1}
      - run: roll_die
        dice: [1]
        expect:
          state: {pot: 0, player_1.score: 0, active: player_2, turn: 2}

  - name: there is nothing to hold before a roll
    steps:
      - run: hold
        expect: {reason: Roll first.}

  - name: after the last of three, the first plays again
    players: 3
    given: {active: player_3, turn: 6, pot: 7, player_3.score: 92}
    steps:
      - run: hold
        expect:
          state: {player_3.score: 99, pot: 0, active: player_1, turn: 7, over: no}

  - name: 100 wins, and nobody moves after that
    given:
      Player: {ann: {}, bo: {score: 94}}
      active: bo
      pot: 6
    steps:
      - run: hold
        expect:
          state: {Player: [ann, bo], over: yes, winners: [bo], active: bo}
      - run: roll_die
        expect: {status: refused}
