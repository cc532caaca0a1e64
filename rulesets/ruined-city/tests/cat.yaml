modules: [cat]

scenarios:
  - name: таблица кошки только называет исход
    steps:
      - {run: cat_roll, dice: [1], expect: {outcome: away}}
      - {run: cat_roll, dice: [4], expect: {outcome: away}}
      - {run: cat_roll, dice: [5], expect: {outcome: comfort}}
      - {run: cat_roll, dice: [7], expect: {outcome: comfort}}
      - {run: cat_roll, dice: [8], expect: {outcome: gift}}
      - {run: cat_roll, dice: [10], expect: {outcome: gift, state: {storage.raw_food: 3}}}

  - name: кампанию начинают с кошкой вместо еды
    steps:
      - run: start_game
        draws: [base_objective, base_event]
        answers: [yes, done]
        expect: {state: {has_cat: true, storage.raw_food: 0}}

  - name: без кошки еда остаётся, а кошку находят в сюжете
    steps:
      - run: start_game
        draws: [base_objective, base_event]
        answers: [no, done]
        expect: {state: {has_cat: false, storage.raw_food: 3}}
      - {run: call_cat, expect: {reason: Кошки в убежище нет}}
      - run: play_story
        with: {book: book_of_scripts, number: 1}
        answers: [cat, done]
        expect: {state: {has_cat: true, storage.raw_food: 3}}
      - {run: adopt_cat, expect: {reason: уже живёт}}

  - name: кошка утешает одного из тех, кто дома, и только раз в день
    given: {has_cat: true, vesna.level.misery: 2, goran.whereabouts: away_until_dusk}
    steps:
      - {run: call_cat, dice: [5], expect: {question: {options: [vesna, milosh]}}}
      - {run: call_cat, dice: [5], answers: [vesna], expect: {state: {vesna.level.misery: 1}}}
      - {run: call_cat, expect: {reason: уже звали}}

  - name: кошка приносит еду
    given: {has_cat: true}
    steps:
      - {run: call_cat, dice: [8], expect: {state: {storage.raw_food: 4}}}
