scenarios:
  - name: на 7-9 игрок обязан взять одну из цен; здесь это статус
    steps:
      - run: take_the_risk
        with: {hero: nina, power: 0}
        dice: [3, 4]
        answers: [status, перепугана, 4, fear]
        expect: {outcome: weak, state: {nina.statuses: [{name: перепугана, tier: 4}], nimble.burnt: false}}

  - name: выбран сожжённый тег
    steps:
      - run: take_the_risk
        with: {hero: nina, power: 0}
        dice: [3, 4]
        answers: [burnt_tag, knots]
        expect: {state: {nimble.burnt: false, knots.burnt: true, facts: []}}

  - name: выбрано осложнение
    steps:
      - run: take_the_risk
        with: {hero: nina, power: 0}
        dice: [3, 4]
        answers: [complication, погоня]
        expect: {state: {knots.burnt: false, facts: ["Нина Кац: погоня"]}}

  - name: промах, 10+ без цены и 12+ с двумя Зарядами
    steps:
      - {run: take_the_risk, with: {hero: nina, power: 0}, dice: [3, 3], expect: {outcome: miss, state: {mc_moves: 1}}}
      - {run: take_the_risk, with: {hero: nina, power: 0}, dice: [5, 5], expect: {outcome: strong, state: {nina.juice: []}}}
      - run: take_the_risk
        with: {hero: nina, power: 0, dynamite: true}
        dice: [6, 6]
        answers: [разгон]
        expect: {outcome: dynamite, state: {nina.juice: [{method: разгон, amount: 2, grade: improved}]}}
