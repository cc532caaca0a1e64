scenarios:
  - name: Улик столько, какова Сила, но не меньше одной
    steps:
      - {run: investigate, with: {hero: vera, method: осмотр, source: пепелище, power: 3}, dice: [3, 4]}
      - run: investigate
        with: {hero: vera, method: расспросы, source: пепелище, power: -1}
        dice: [6, 5]
        expect: {outcome: strong, state: {vera.clues: [{amount: 3}, {amount: 1}]}}

  - name: на 7-9 осложнение выбирает Мастер
    steps:
      - run: investigate
        with: {hero: vera, method: осмотр, source: склад, power: 2}
        dice: [3, 3]
        expect: {question: {by: mc, options: [danger, half_truths, question_back]}}

  - name: опасность
    steps:
      - run: investigate
        with: {hero: vera, method: осмотр, source: склад, power: 2}
        dice: [3, 3]
        answers: [danger, сторож с собакой]
        expect: {outcome: weak, state: {vera.clues: [{amount: 2, murky: false}], facts: ["Вера Сажина в опасности: сторож с собакой"]}}

  - name: полуправда
    steps:
      - run: investigate
        with: {hero: vera, method: осмотр, source: склад, power: 2}
        dice: [3, 3]
        answers: [half_truths]
        expect: {state: {vera.clues: [{amount: 2, murky: true}]}}

  - name: встречный вопрос
    steps:
      - run: investigate
        with: {hero: vera, method: допрос, source: сторож, power: 2}
        dice: [3, 3]
        answers: [question_back, "Кто вас прислал?", никто]
        expect: {state: {facts: ["Противник узнал: Кто вас прислал? — никто"]}}

  - name: на 12+ Улики и ключевая деталь
    steps:
      - run: investigate
        with: {hero: vera, method: осмотр, source: склад, power: 2, dynamite: true}
        dice: [5, 5]
        answers: [горело изнутри]
        expect: {outcome: dynamite, state: {vera.clues: [{amount: 2}], facts: ["Ключевая деталь: горело изнутри"]}}

  - name: та же пара метода и источника новых Улик не даёт
    given:
      vera.clues: [{method: осмотр, source: склад, amount: 0}]
    steps:
      - {run: investigate, with: {hero: vera, method: осмотр, source: склад}, expect: {reason: уже получены}}

  - name: промах
    steps:
      - run: investigate
        with: {hero: vera, method: осмотр, source: склад, power: 2}
        dice: [2, 2]
        expect: {outcome: miss, state: {vera.clues: [], mc_moves: 1}}
