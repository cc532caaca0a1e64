scenarios:
  - name: на вылазку ходят ночью, один раз и не с пустой командой
    steps:
      - {run: go_scavenging, with: {location: near, team: [vesna]}, expect: {reason: Вылазка}}
      - given: {phase: scavenging}
        run: go_scavenging
        with: {location: near, team: []}
        expect: {reason: хотя бы один}
      - run: go_scavenging
        answers: [mid, [vesna, goran], [], 12, done, [wood], 3, [wood], 1]
        expect:
          says: "карт: 12"
          state: {findings.wood: 2, goran.whereabouts: away_until_dawn, going_on: [vesna, goran]}
      - {run: go_scavenging, with: {location: near, team: [milosh]}, expect: {reason: уже была}}

  - name: область исследования очищают, а карты неизвестности считают
    given: {exploration_area: 2, vesna.whereabouts: away_until_dawn}
    steps:
      - run: scavenge
        with: {team: [vesna], location: near, cards: 3}
        draws: [base_residents]
        answers: [cards, 2, done, impact, yes, done, residents, done, changes, done, done, []]
        expect:
          says: ["правилам: «Удар судьбы»", Карта жителей, 1 → 0]
          state: {exploration_area: 0, unknown_cards: 0}

  - name: в особой вылазке «Удар судьбы» заменяют, а дальше идти нельзя
    given: {vesna.whereabouts: away_until_dusk}
    steps:
      - run: scavenge
        with: {team: [vesna], location: far, cards: 5, redraw_impacts: true, may_go_on: false}
        answers: [impact, yes, done, impact, no, done, done, []]
        expect: {says: [из колоды исследования, из той же колоды], state: {going_on: []}}

  - name: с погибшей командой пропадает и её ноша
    given: {vesna.whereabouts: away_until_dawn, findings.knife: 1}
    steps:
      - run: scavenge
        with: {team: [vesna], location: near, cards: 5}
        answers: [changes, loss, done]
        expect: {state: {findings.knife: 0, going_on: []}}

  - name: выбор находок бывает и без бесплатных ресурсов
    given: {findings.parts: 3}
    steps:
      - run: choose_findings
        with: {team: [vesna], free_resources: false}
        answers: [[parts], 2]
        expect: {says: на этот раз нет, state: {findings.parts: 1, findings.water: 0}}
