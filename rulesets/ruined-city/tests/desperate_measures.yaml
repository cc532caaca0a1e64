modules: [desperate_measures]

scenarios:
  - name: каждая потеря даёт одну карту, а сыгранная карта уходит из игры
    steps:
      - {run: take_desperate_measure, expect: {reason: на руках нет}}
      - run: lose_character
        with: {who: goran}
        draws: [strip_the_roof]
        expect: {state: {measures_in_hand: [strip_the_roof]}}
      - given: {milosh.whereabouts: away_until_dusk}
        run: take_desperate_measure
        with: {who: milosh}
        expect: {reason: кто в убежище}
      - run: take_desperate_measure
        dice: [4]
        expect:
          state:
            storage: {wood: 4, components: 2}
            vesna.level.illness: 1
            milosh.level.illness: 0
            measures_in_hand: []
            measures.removed: [strip_the_roof]

  - name: когда колода кончилась, потеря ничего не даёт
    given: {measures.pile: []}
    steps:
      - {run: lose_character, with: {who: goran}, expect: {state: {measures_in_hand: []}}}

  - name: сомнительное мясо
    given: {measures_in_hand: [doubtful_meat], vesna.level.hunger: 3, goran.level.hunger: 2}
    steps:
      - run: take_desperate_measure
        answers: [vesna, [goran]]
        dice: [3, 4]
        expect:
          state: {vesna.level: {hunger: 1, illness: 2}, goran.level: {hunger: 0, illness: 0}}

  - name: кража у стариков
    given: {measures_in_hand: [rob_the_old_couple]}
    steps:
      - run: take_desperate_measure
        with: {who: goran}
        dice: [7, 5]
        expect:
          state:
            storage: {canned_food: 2, medicine: 1}
            vesna.level.misery: 1
            milosh.level.misery: 0
            goran.level.misery: 1

  - name: три исхода перебежки через площадь
    steps:
      - given: {measures_in_hand: [sniper_crossing]}
        run: take_desperate_measure
        with: {who: goran}
        dice: [2]
        expect: {state: {goran.level.wounds: 3, storage.water: 0}}
      - given: {measures.removed: [], measures_in_hand: [sniper_crossing]}
        run: take_desperate_measure
        with: {who: vesna}
        dice: [5]
        expect: {state: {vesna.level.wounds: 1, storage: {water: 3, canned_food: 2}}}
      - given: {measures.removed: [], measures_in_hand: [sniper_crossing]}
        run: take_desperate_measure
        with: {who: milosh}
        dice: [6]
        expect: {state: {milosh.level.wounds: 0, storage.water: 6}}

  - name: удачная операция
    given: {measures_in_hand: [kitchen_surgery], goran.level.wounds: 3}
    steps:
      - {run: take_desperate_measure, with: {who: goran}, expect: {reason: Оперировать некого}}
      - run: take_desperate_measure
        with: {who: vesna}
        dice: [4]
        expect: {state: {goran.level.wounds: 1, vesna.level.fatigue: 2}}

  - name: неудачная операция убивает и приносит новую карту
    given: {measures_in_hand: [kitchen_surgery], goran.level.wounds: 3}
    steps:
      - run: take_desperate_measure
        with: {who: vesna}
        dice: [3]
        draws: [bitter_wake]
        expect: {state: {Character: [vesna, milosh], measures_in_hand: [bitter_wake]}}

  - name: первый встречный приводит кредиторов
    given: {measures_in_hand: [open_the_door]}
    steps:
      - run: take_desperate_measure
        with: {who: vesna}
        draws: [base_character]
        answers: [Лука, 3]
        dice: [4]
        expect: {state: {Character.size: 4, storage.raw_food: 0}}

  - name: для поминок нужно спиртное
    given: {measures_in_hand: [bitter_wake], milosh.level.misery: 3}
    steps:
      - {run: take_desperate_measure, with: {who: vesna}, expect: {reason: Спиртное}}
      - given: {storage.alcohol: 1}
        run: take_desperate_measure
        with: {who: vesna}
        expect: {state: {storage.alcohol: 0, milosh.level: {misery: 1, fatigue: 2}}}
