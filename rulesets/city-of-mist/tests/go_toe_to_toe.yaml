scenarios:
  - name: сначала цель, потом сопротивление
    steps:
      - {run: go_toe_to_toe, with: {hero: gleb, target: collector}, answers: [отнять книгу], expect: {question: {by: collector, text: мешает}}}

  - name: на 7-9 одно из трёх; без защиты приходит ответный статус
    steps:
      - run: go_toe_to_toe
        with: {hero: gleb, target: collector, power: 1}
        answers: [отнять книгу, бьёт тростью, reach_goal, 2, ушиб, harm, no]
        dice: [3, 3]
        expect:
          outcome: weak
          state:
            facts: ["Глеб Омутов добивается своего: отнять книгу"]
            collector.statuses: []
            gleb.statuses: [{name: ушиб, tier: 2}]

  - name: на 10+ два из трёх
    steps:
      - run: go_toe_to_toe
        with: {hero: gleb, target: collector, goal: скрутить, resistance: вырывается, power: 3}
        answers: [[dominate, defend], скручен, bonds]
        dice: [3, 4]
        expect: {outcome: strong, state: {collector.statuses: [{tier: 3}], gleb.statuses: [], facts: []}}

  - name: на 12+ всё сразу, без вопроса
    steps:
      - run: go_toe_to_toe
        with: {hero: gleb, target: collector, goal: скрутить, resistance: вырывается, power: 2, dynamite: true}
        answers: [скручен, bonds]
        dice: [5, 5]
        expect: {outcome: dynamite, state: {collector.statuses: [{tier: 2}], gleb.statuses: [], facts.size: 1}}

  - name: ответ героя не выше его Силы
    steps:
      - run: go_toe_to_toe
        with: {hero: gleb, target: vera, goal: пройти, resistance: не пускает, power: 0}
        answers: [reach_goal, [flare], [], [], ослеплён, bonds, no]  # Сила 1: уровень не спрашивают
        dice: [3, 4]
        expect: {state: {gleb.statuses: [{name: ослеплён, tier: 1}]}}

  - name: герой с Силой 0 не отвечает ничем
    steps:
      - run: go_toe_to_toe
        with: {hero: gleb, target: vera, goal: пройти, resistance: не пускает, power: 0}
        answers: [reach_goal, [], [], []]
        dice: [3, 4]
        expect: {says: ответа нет, state: {gleb.statuses: []}}

  - name: промах
    steps:
      - run: go_toe_to_toe
        with: {hero: gleb, target: collector, goal: пройти, resistance: не пускает, power: 0}
        dice: [1, 4]
        expect: {outcome: miss, state: {mc_moves: 1, gleb.statuses: []}}

  - name: теги, которыми герой защищался, не идут в связанный с защитой ответ
    steps:
      - run: go_toe_to_toe
        with: {hero: gleb, target: vera, goal: пройти, resistance: не пускает, power: 1}
        answers: [dominate, оттеснена, bonds, yes, [flare, ember], [], [], [], [attempt_1]]
        dice: [3, 3, 4, 4]
        expect: {question: {by: vera, options: [ashes, badge, stern, ledger, van]}}
