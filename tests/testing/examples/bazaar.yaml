scenarios:
  - name: each trader has five pennies, three of them in hand
    players: 3
    start:
      expect:
        state:
          trader_3: {hand: [penny, penny, penny], stock: [penny, penny], used: []}
          stall.size: 4
          wares.removed.size: 5
          wares.pile.size: 23
        seen_by:
          trader_2:
            state: {trader_2.hand: [penny, penny, penny], trader_1.hand.size: 3}
            secret: [trader_1.hand, trader_2.stock, wares.pile]

  - name: three pennies buy spice, but not amber
    start:
      draws: [penny, penny, penny, penny, penny, penny, salt, spice, amber, crown]
    steps:
      - run: buy
        expect:
          question: {by: trader_1, options: [salt, spice]}
      - run: buy
        answers: [spice]
        draws: [silk, penny, penny, spice]
        expect:
          state:
            stall: [salt, amber, crown, silk]
            trader_1: {renown: 1, hand: [penny, penny, spice], stock.size: 3, used: []}
            active: trader_2
          seen_by:
            trader_1: {says: "draws Penny, Penny, Spice"}
            trader_2: {says: draws 3 cards, never_says: draws Penny}

  - name: a position is set after the start
    steps:
      - given: {stall: [crown], trader_1.hand: [amber, amber]}
        run: buy
        draws: [salt, penny, penny, crown]
        expect:
          state: {trader_1.renown: 5, stall: [salt]}

  - name: the last turn ends the game, and a tie is shared
    players: 3
    given: {started: yes, turn: 24, active: trader_3, trader_1.renown: 4, trader_3.renown: 4}
    steps:
      - run: rest
        expect:
          state: {stall: [], over: yes, winners: [trader_1, trader_3]}
