scenarios:
  - name: the new tile and the new room both turn up on a trip
    steps:
      - run: go_down
        answers: [[vesna], []]
        expect: {state: {sewer_tiles.pile.size: 8, sewer_rooms.pile.size: 11}}
      - {run: walk_sewers, answers: [gallery-east], draws: [chalk_arrows]}
      # A spring in the tunnel gives 2 water, and the tank 4.
      - run: walk_sewers
        answers: [west-overflow-tank-south]
        draws: [cistern, old_brickwork, rainwater_vault]
        expect: {says: The cistern, state: {findings.water: 6}}

  - name: the keeper lets the team wash
    given: {vesna.whereabouts: in_sewers, vesna.level.illness: 2}
    steps:
      - run: enter_room
        with: {letter: B}
        draws: [rainwater_vault]
        expect: {state: {vesna.level.illness: 1}}

  - name: the valve costs a wound
    given: {vesna.whereabouts: in_sewers}
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [rainwater_vault]
        expect: {state: {vesna.level.wounds: 1, findings.parts: 1}}

  - name: the ladder leads out early
    given: {vesna.whereabouts: in_sewers}
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [rainwater_vault]
        answers: [yes]
        expect: {state: {trip_stage: climbing_out, known_exit: near}}
