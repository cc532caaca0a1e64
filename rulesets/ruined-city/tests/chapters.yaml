scenarios:
  - name: итог главы подводят по её цели, затем берут новую
    steps:
      - given: {objective: base_objective}
        run: end_chapter
        answers: [done]
        draws: [rainy_day_store]
        expect: {says: 4 жетонами еды, state: {objective: rainy_day_store}}

  - name: главу можно завершить и на столе для примера, где цели не брали
    steps:
      - {run: next_phase, answers: [[], done]}
      - {run: start_game, expect: {reason: уже идёт}}
      - run: end_chapter
        draws: [rainy_day_store]
        expect: {says: не было цели, state: {objective: rainy_day_store}}

  - name: последняя цель возвращается из сброса
    given:
      objective: rainy_day_store
      objectives.removed: [promise_to_neighbour, base_objective, base_objective, base_objective,
                           base_objective, base_objective, base_objective]
    steps:
      - {run: end_chapter, draws: [rainy_day_store], expect: {state: {objective: rainy_day_store}}}

  - name: собранный запас утешает
    given: {objective: rainy_day_store, storage: {vegetable: 1, water: 2}, vesna.level.misery: 2}
    steps:
      - run: end_chapter
        draws: [base_objective]
        expect: {state: {vesna.level.misery: 1, vesna.level.fatigue: 0}}

  - name: без запаса все устают
    given: {objective: rainy_day_store, storage.water: 2}
    steps:
      - run: end_chapter
        draws: [base_objective]
        expect: {state: {vesna.level.fatigue: 1, goran.level.fatigue: 1}}

  - name: соседка платит за лекарство консервами
    given: {objective: promise_to_neighbour, storage.medicine: 1}
    steps:
      - run: end_chapter
        answers: [yes]
        draws: [base_objective]
        expect: {state: {storage: {medicine: 0, canned_food: 2}}}

  - name: нарушенное обещание мучает отзывчивых
    given: {objective: promise_to_neighbour}
    steps:
      - run: end_chapter
        draws: [base_objective]
        expect: {state: {vesna.level.misery: 1, milosh.level.misery: 0}}

  - name: решающие действия, наше и базовое
    given: {vesna.level.misery: 3}
    steps:
      - run: narrative_action
        draws: [long_talk]
        answers: [yes, vesna, goran]
        expect: {state: {vesna.level.misery: 1, goran.level.fatigue: 2}}
      - run: narrative_action
        draws: [base_narrative_action]
        answers: [done]
        expect: {says: решающего действия}
