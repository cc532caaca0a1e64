scenarios:
  - name: упрямая цель получает статус уровня Силы
    steps:
      - run: convince
        with: {hero: vera, target: collector, power: 2}
        answers: [отдать книгу, пристыжён, resist, sway]
        dice: [3, 3]
        expect: {outcome: weak, state: {collector.statuses: [{name: пристыжён, tier: 2}], facts: []}}

  - name: на 7-9 цель уступает отчасти, на 10+ — полностью
    steps:
      - {run: convince, with: {hero: vera, target: collector, demand: ждать, threat: страх, power: 1}, dice: [3, 3], answers: [give_in]}
      - run: convince
        with: {hero: vera, target: collector, demand: уйти, threat: страх, power: 1}
        dice: [5, 4]
        answers: [give_in]
        expect:
          state:
            collector.statuses: []
            facts: ["Взыскатель идёт навстречу, но не во всём: ждать", "Взыскатель соглашается: уйти"]

  - name: выбирает сама цель
    steps:
      - run: convince
        with: {hero: vera, target: gleb, demand: уйти, threat: вина, power: 0}
        dice: [5, 5]
        expect: {question: {by: gleb, options: [resist, give_in]}}

  - name: на 12+ уровень равен Силе + 2, причём минимум берётся до прибавки
    steps:
      - run: convince
        with: {hero: vera, target: collector, demand: уйти, threat: ужас, power: 0, dynamite: true}
        dice: [6, 6]
        answers: [resist, fear]
        expect: {outcome: dynamite, state: {collector.statuses: [{name: ужас, tier: 3}]}}

  - name: на 12+ уступивший получает другой, временный статус уровня 2
    steps:
      - run: convince
        with: {hero: vera, target: collector, demand: уйти, threat: ужас, power: 3, dynamite: true}
        dice: [5, 4]
        answers: [give_in, ужас, в долгу, sway]
        expect: {state: {collector.statuses: [{name: в долгу, tier: 2, duration: temporary}]}}

  - name: статус не может быть самим требованием
    steps:
      - {run: convince, with: {hero: vera, target: collector, demand: обезоружен, threat: обезоружен}, expect: {reason: повторять}}

  - name: промах
    steps:
      - run: convince
        with: {hero: vera, target: collector, demand: уйти, threat: страх, power: 0}
        dice: [3, 3]
        expect: {outcome: miss, state: {collector.statuses: [], mc_moves: 1}}
