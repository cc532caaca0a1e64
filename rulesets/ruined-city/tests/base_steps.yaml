scenarios:
  - name: сюжет называют по книге и номеру, а его итог записывают
    steps:
      - run: play_story
        with: {book: war_diary, number: 12}
        answers: [
          condition, vesna, wounds, 2, tokens, raw_food, -1, story, book_of_scripts, 7, loss,
          goran, done, done,
        ]
        expect:
          says: ["Военный дневник I: разыграйте сюжет 12", "Книга сюжетов: разыграйте сюжет 7"]
          state: {vesna.level.wounds: 2, storage.raw_food: 2, Character: [vesna, milosh]}

  - name: вне убежища жетоны идут в стопку находок, а новичок идёт с командой
    given: {vesna.whereabouts: away_until_dusk}
    steps:
      - run: story
        with: {book: war_diary, number: 3, team: [vesna]}
        draws: [base_character]
        answers: [tokens, books, 2, newcomer, Лука, 3, done]
        expect:
          state:
            findings.books: 2
            storage.books: 0
            Character: [
              {name: Весна}, {name: Милош}, {name: Горан},
              {name: Лука, whereabouts: away_until_dusk},
            ]

  - name: бой выигран, если так сказали и кто-то уцелел
    steps:
      - run: fight
        with: {team: [vesna], enemies: 2, weapons: ножи}
        answers: [done, yes]
        expect: {value: true, says: "Противников: 2"}
      - run: fight
        with: {team: [vesna], enemies: 2, weapons: ножи}
        answers: [done, no]
        expect: {value: false}
      - run: fight
        with: {team: [vesna], enemies: 2, weapons: ножи}
        answers: [condition, wounds, 4, done]
        expect: {value: false}

  - name: бой можно попробовать остановить сюжетом
    steps:
      - {run: stop_fight, with: {team: [vesna], number: 40}, answers: [no], expect: {value: false}}
      - run: stop_fight
        with: {team: [vesna], number: 40}
        answers: [yes, done, yes]
        expect: {value: true, says: сюжет 40}

  - name: налёт базовой игры играют за столом
    given: {phase: scavenging}
    steps:
      - run: next_phase
        draws: [base_raid]
        answers: [tokens, raw_food, -3, done]
        expect: {state: {storage.raw_food: 0}}
