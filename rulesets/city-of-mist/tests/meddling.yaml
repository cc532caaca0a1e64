scenarios:
  - name: очко Помощи даёт временный статус 1 уровня, и бросок его тратит
    steps:
      - run: take_the_risk
        with: {hero: gleb}
        answers: [[], [], vera, help, подстрахован, edge, [], [status_1]]
        dice: [4, 5]
        expect: {outcome: strong, state: {vera.help.gleb: 0, gleb.statuses: []}}
      - {run: help, with: {helper: vera, hero: gleb}, expect: {reason: нет очков Помощи}}

  - name: от очка Вреда не защититься
    steps:
      - {run: hurt, with: {helper: nina, hero: gleb}, expect: {reason: нет очков Вреда}}
      - run: take_the_risk
        with: {hero: vera}
        answers: [[], [], nina, hurt, сбита с толку, sway, [], [], [status_1]]
        dice: [3, 4]
        expect: {outcome: miss, state: {nina.hurt.vera: 0}}

  - name: Заряды тратят до броска, и новый тег сразу идёт в счёт
    given:
      nina.juice: [{method: нить, amount: 1}]
    steps:
      - run: take_the_risk
        with: {hero: gleb}
        answers: [[], [], nina, juice, create_tag, yes, страховка, no, [], [страховка]]
        dice: [4, 5]
        expect: {outcome: strong, state: {nina.juice: [], shared_tags: []}}

  - name: уже названный тег Зарядом не сжечь
    given:
      nina.juice: [{method: нить, amount: 1}]
      gleb.story: {bar: {name: лом, kind: ongoing}, rope: {name: трос, kind: ongoing}, net: {name: сеть, kind: ongoing}}
    steps:
      - run: take_the_risk
        with: {hero: gleb, tags: [bar, wrench]}
        answers: [[], nina, juice, burn_story, yes]
        expect: {question: {options: [rope, net]}}

  - name: помощник одалживает центр внимания, чтобы Изменить игру; цель называет его слабость
    given: {spotlight: gleb}
    steps:
      - run: take_the_risk
        answers: [
          [], [], nina, yes, yes,
          подножка, [yards, knots], [], [sleepless],  # Сила 2 − 1
          give_status, yes, gleb, споткнулся, bonds, no, no,
          [], [], [status_1],
        ]
        dice: [3, 3, 3, 4]
        expect: {outcome: miss, state: {courier.attention: 1, nina.juice: [], spotlight: gleb, borrower: none}}

  - name: без разрешения Мастера Изменить игру нельзя
    steps:
      - {run: take_the_risk, with: {hero: gleb}, answers: [[], [], nina, no, []], dice: [5, 5], expect: {state: {nina.juice: []}}}

  - name: после броска Силу уже не меняют
    steps:
      - {run: take_the_risk, with: {hero: gleb}, answers: [[], [], []], dice: [4, 5], expect: {question: {text: Какую вы платите}}}

  - name: защита от помехи связана с прерванным броском, и сжигаемый тег дважды не сжечь
    given:
      nina.juice: [{method: нить, amount: 1}]
    steps:
      - run: take_the_risk
        with: {hero: gleb, burning: wrench}
        answers: [yes, nina, juice, give_status, yes, gleb, споткнулся, bonds, no, yes]
        expect: {question: {by: gleb, options: [current, gills, whispers, cellars, ledger, van]}}

  - name: названный тег не сжечь и после того, как герой отбился от помехи
    given:
      nina.juice: [{method: нить, amount: 2}]
      gleb.story: {bar: {name: лом, kind: ongoing}, rope: {name: трос, kind: ongoing}, net: {name: сеть, kind: ongoing}}
    steps:
      - run: take_the_risk
        with: {hero: gleb, tags: [bar, wrench]}
        answers: [[], nina, juice, give_status, yes, gleb, 1, споткнулся, bonds, no, yes, [], [], [], burn_story, yes]
        dice: [5, 5]
        expect: {question: {options: [rope, net]}}

  - name: занятый метод помощника не отменяет чужой приём
    given:
      nina.juice: [{method: нить, amount: 1}]
    steps:
      - run: take_the_risk
        with: {hero: gleb}
        answers: [[], [], nina, improvise, yes, no, нить, []]
        dice: [5, 5]
        expect: {outcome: strong, says: уже есть, state: {nina.juice: [{amount: 1}]}}

  - name: помощника, который повторяет свой приём, просят назвать другие теги
    steps:
      - {run: change_the_game, with: {hero: nina, method: сеть, tags: [yards, knots]}, answers: [[], []], dice: [1, 1]}
      - run: take_the_risk
        with: {hero: gleb}
        answers: [[], [], nina, yes, no, сеть, [], [yards, knots], [], [], []]
        dice: [3, 3, 5, 5]  # у Нины 6 без тегов, у Глеба 10
        expect: {outcome: strong, says: назовите другие, state: {nina.juice: [], mc_moves: 2}}
