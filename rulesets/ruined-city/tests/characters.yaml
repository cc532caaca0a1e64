scenarios:
  - name: новичок приходит из колоды персонажей, а имя и эмпатию читают с карты
    steps:
      - run: add_character
        draws: [base_character]
        answers: [Лука, 6]
        expect:
          state: {Character.size: 4, characters.pile.size: 8}
          says: Лука

  - name: из пустой колоды персонажей никто не придёт
    given: {characters.pile: []}
    steps:
      - {run: add_character, expect: {reason: Колода персонажей пуста}}

  - name: состояние не опускается ниже нуля, а усталость терпят и на четвёртом уровне
    steps:
      - run: lower
        with: {who: vesna, condition: hunger}
        expect: {state: {vesna.level.hunger: 0}}
      - run: raise
        with: {who: vesna, condition: fatigue, amount: 5}
        expect: {state: {vesna.level.fatigue: 4, Character: [vesna, milosh, goran]}}

  - name: четвёртый уровень голода, депрессии или ранений выводит из игры
    steps:
      - run: raise
        with: {who: vesna, condition: hunger, amount: 3}
        expect: {state: {Character.size: 3}}
      - run: raise
        with: {who: vesna, condition: hunger}
        expect: {state: {Character: [milosh, goran]}}
      - run: raise
        with: {who: milosh, condition: misery, amount: 4}
        expect: {state: {Character: [goran]}}
      - run: raise
        with: {who: goran, condition: wounds, amount: 4}
        expect: {says: Партия проиграна, state: {Character: [], characters.removed.size: 3}}
      - {run: next_phase, expect: {reason: партия окончена}}
      - {run: choose_team, expect: {reason: В убежище никого нет}}

  - name: четвёртый уровень болезни тоже выводит из игры
    steps:
      - run: raise
        with: {who: goran, condition: illness, amount: 4}
        expect: {state: {Character: [vesna, milosh]}}

  - name: ушедшие до заката не действуют, а их ноша недоступна убежищу
    steps:
      - {run: send_away, with: {team: [milosh]}}
      - {run: send_away, with: {team: [milosh]}, expect: {reason: не в убежище}}
      - run: choose_gear
        answers: [[raw_food], 2]
        expect: {state: {storage.raw_food: 1, findings.raw_food: 2}}
      - {run: use_up, with: {resource: raw_food, amount: 2}, expect: {reason: не хватает}}
      - {run: shelter_action, with: {who: milosh}, expect: {reason: кто в убежище}}
      - {run: take_action, with: {who: milosh}, expect: {reason: не в убежище}}
      - run: next_phase
        answers: [[], done]
        expect: {state: {milosh.whereabouts: at_home, storage.raw_food: 3, findings.raw_food: 0}}

  - name: стопку находок некому принести, если никто не вернулся
    given: {findings.wood: 2}
    steps:
      - {run: next_phase, answers: [[], done], expect: {state: {storage.wood: 0, findings.wood: 0}}}
