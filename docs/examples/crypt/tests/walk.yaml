scenarios:
  - name: a long side leads to a long side, and each letter draws a room
    steps:
      - {run: walk, expect: {state: {trail: ["gate:porch", "gate:east"]}}}
      - run: walk
        draws: [fork, draught]
        answers: [west, crawl-well-north]
        expect: {state: {candles: 2, trail.size: 6}}
      - run: walk
        draws: [nave, offerings]
        expect: {state: {candles: 3, trail.7: "nave:west", trail.8: "nave:altar"}}

  - name: the nave from its short side
    given: {trail: ["gate:porch", "gate:east"]}
    steps:
      - {run: walk, draws: [nave, draught], expect: {says: gutters, state: {candles: 3}}}
