modules: [emira]

scenarios:
  - name: Эмира замешана в колоду персонажей, и тогда её сюжет пропускают
    steps:
      - run: add_character
        draws: [emira_card]
        answers: [6]
        expect: {says: Эмира, state: {Character.size: 4}}
      - {run: meet_emira, expect: {says: сюжет пропускается, state: {Character.size: 4}}}

  - name: сюжет приводит Эмиру и забирает её карту из колоды
    steps:
      - run: meet_emira
        answers: [6]
        expect:
          state:
            Character: [
              {name: Весна}, {name: Милош}, {name: Горан},
              {name: Эмира, empathy: 6, card: emira_card},
            ]
            characters.pile.size: 9

  - name: Эмиру можно встретить посреди любого сюжета
    steps:
      - run: play_story
        with: {book: book_of_scripts, number: 1}
        answers: [emira, 6, done]
        expect: {state: {Character.size: 4}}
