scenarios:
  - name: любую запись можно исправить
    steps:
      - {run: correct, answers: [storage, water, 4], expect: {state: {storage.water: 4}}}
      - {run: correct, answers: [findings, wood, 2], expect: {state: {findings.wood: 2}}}
      - run: correct
        answers: [condition, vesna, illness, 3]
        expect: {state: {vesna.level.illness: 3}}
      - run: correct
        answers: [character, vesna, Нада, 9]
        expect: {state: {vesna.name: Нада, vesna.empathy: 9}}
      - {run: correct, answers: [day, 5], expect: {state: {day: 5}}}
      - {run: correct, answers: [area, 2], expect: {state: {exploration_area: 2}}}

  - name: лишний персонаж возвращается в колоду и потерей не считается
    modules: [desperate_measures]
    steps:
      - run: correct
        answers: [extra, goran]
        expect:
          state: {Character: [vesna, milosh], characters.pile.size: 10, measures_in_hand: []}
