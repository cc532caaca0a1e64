# Быстрая игра: о чём набор не спрашивает и чего не повторяет.

modules: [sewers]
brisk: yes

scenarios:
  - name: поход на четыре жетона занимает шесть ходов
    steps:
      - run: go_down
        answers: [[vesna], []]
        expect: {says_only: [наши замены]}
      - run: walk_sewers
        answers: [drain-south]
        draws: [old_brickwork]
        expect: {never_says: замен}
      - {run: walk_sewers, draws: [pump_house, under_bakery], answers: [north-engines-pipe-west]}
      - {run: walk_sewers, draws: [camp, chalk_arrows], answers: [west-bypass-east]}
      - run: walk_sewers
        draws: [collector, sewer_rats, someones_home]
        answers: [west-channel-shaft-east]
        dice: [6]
        expect: {says: Здесь выход}
      # Обычное число карт не спрашивают: для «Недалеко» это 12.
      - run: leave_sewers
        dice: [6]
        answers: [done, [], []]
        expect:
          says: "Недалеко, карт: 6"
          state: {findings: {water: 2, parts: 1, vegetable: 1}, vesna.level.fatigue: 1}

  - name: номер случайного сюжета не спрашивают
    given: {vesna.whereabouts: in_sewers}
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [chalk_arrows]
        answers: [tokens, water, 1, done]
        expect: {says: наугад, never_says: разыграйте сюжет, state: {findings.water: 1}}

  - name: «Удар судьбы» обычно приходит из колоды неизвестности
    given: {unknown_cards: 3}
    steps:
      - run: reality_impact
        with: {team: [vesna], redraw: true}
        answers: [done]
        expect: {says: из колоды исследования, state: {unknown_cards: 2}}
