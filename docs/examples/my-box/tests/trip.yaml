scenarios:
  - name: a trip to the exit, with no stand-in left
    steps:
      - run: go_down
        answers: [[vesna], []]
        expect:
          never_says: stand-ins
          state:
            trail: ["storm_drain:grate"]
            sewer_tiles.pile: [elbow, long_gallery, outfall]
            sewer_tunnels.pile: [slick_steps, low_ceiling]
            sewer_rooms.pile: [watchmans_room, coal_chute]
      - {run: walk_sewers, draws: [slick_steps], expect: {state: {vesna.level.wounds: 1}}}
      # The gallery has no short side, so it goes back and another tile is drawn.
      - run: walk_sewers
        draws: [long_gallery, elbow, low_ceiling, coal_chute]
        expect:
          state:
            sewer_tiles.pile: [long_gallery, outfall]
            trail.4: "elbow:west"
            vesna.level.fatigue: 1
            findings.wood: 1
      - run: walk_sewers
        draws: [long_gallery, watchmans_room]
        answers: [north-ledge-alcove-south, done]
        expect: {says: "12"}
      # On the third tile only the way through the white letter is open, so there is no question.
      - run: walk_sewers
        draws: [outfall, watchmans_room]
        expect: {state: {trip_stage: at_exit, findings.canned_food: 2}}
      - {run: leave_sewers, dice: [3], answers: [14, done, [], []]}
      - run: next_phase
        answers: [[], [], done]
        expect: {state: {storage.canned_food: 2, storage.wood: 1, sewer_tiles.top: [storm_drain]}}

  - name: something falls on the steps
    given: {vesna.whereabouts: in_sewers, findings.knife: 1}
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [slick_steps]
        expect: {state: {findings.knife: 0}}

  - name: the chute leads out early
    given: {vesna.whereabouts: in_sewers}
    steps:
      - run: enter_room
        with: {letter: B}
        draws: [coal_chute]
        answers: [yes]
        expect: {state: {trip_stage: climbing_out, known_exit: far}}
