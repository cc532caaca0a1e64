scenarios:
  - name: на 7-9 Зарядов столько, какова Сила, но не меньше одного
    steps:
      - {run: change_the_game, with: {hero: vera, method: свет, power: 3}, dice: [2, 2]}
      - run: change_the_game
        with: {hero: vera, method: жар, power: -1}
        dice: [4, 4]
        expect:
          outcome: weak
          state:
            vera.juice: [{method: свет, amount: 3, grade: plain}, {method: жар, amount: 1, grade: plain}]

  - name: на 10+ не меньше двух Зарядов, с улучшениями
    steps:
      - {run: change_the_game, with: {hero: vera, method: свет, power: 0}, dice: [5, 5]}
      - run: change_the_game
        with: {hero: vera, method: жар, power: 4}
        dice: [3, 3]
        expect: {state: {vera.juice: [{amount: 2, grade: improved}, {amount: 4, grade: improved}]}}

  - name: на 12+ не меньше трёх, с особыми улучшениями
    steps:
      - run: change_the_game
        with: {hero: vera, method: свет, power: 1, dynamite: true}
        dice: [6, 5]
        expect: {outcome: dynamite, state: {vera.juice: [{amount: 3, grade: explosive}]}}

  - name: промах даёт приём Мастеру, а не Заряды
    steps:
      - run: change_the_game
        with: {hero: vera, method: свет, power: 1}
        dice: [2, 3]
        expect: {outcome: miss, state: {vera.juice: [], mc_moves: 1}}

  - name: пока Заряды метода не потрачены, новых тем же методом не получить
    given:
      vera.juice: [{method: свет, amount: 1}]
    steps:
      - {run: change_the_game, with: {hero: vera, method: свет}, expect: {reason: ещё не потрачены}}
      - run: take_the_risk
        with: {hero: vera, power: 0, dynamite: true}
        dice: [6, 6]
        answers: [свет, no]
        expect: {says: тем же методом не получить, state: {vera.juice: [{amount: 1}]}}
