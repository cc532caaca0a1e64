scenarios:
  - name: улучшение даёт тег, взрывной приём или что-то ещё
    given: {inspector.improvements: 3}
    steps:
      - {run: improve_theme, with: {hero: vera}, answers: [new_tag, багор], expect: {state: {inspector.tags.4: {name: багор, kind: power}}}}
      - {run: improve_theme, with: {hero: vera}, answers: [dynamite_move, investigate], expect: {state: {inspector.dynamite: [investigate]}}}
      - {run: improve_theme, with: {hero: vera}, answers: [other, свой кабинет], expect: {state: {inspector.notes: [свой кабинет], inspector.improvements: 0}}}
      - {run: improve_theme, with: {hero: vera}, expect: {reason: Нет улучшений}}

  - name: сложный выбор отмечает Угасание, Надлом или Укрепление
    steps:
      - {run: make_a_hard_choice, with: {hero: vera, theme: firebird}, expect: {state: {firebird.strain: 1}}}
      - {run: make_a_hard_choice, with: {hero: vera, theme: sister}, answers: [betray], expect: {state: {sister.strain: 1}}}
      - {run: make_a_hard_choice, with: {hero: vera, theme: sister}, answers: [sacrifice], expect: {state: {sister.attention: 1}}}

  - name: третье Угасание заменяет тему
    given: {firebird: {strain: 2, attention: 1}}
    steps:
      - run: make_a_hard_choice
        with: {hero: vera, theme: firebird}
        answers: [Сиделка, logos, Я не оставлю больного., терпение, лёгкая рука, бессонные ночи, жалость]
        expect:
          state:
            firebird: {name: Сиделка, kind: logos, strain: 0, attention: 0, dynamite: []}
            firebird.tags: [{name: терпение}, {kind: power}, {kind: power}, {name: жалость, kind: weakness}]

  - name: долгожданные ответы дают от одного до трёх эффектов
    steps:
      - {run: finally_some_answers, with: {hero: vera, theme: sister}, expect: {reason: нет Тайны}}
      - run: finally_some_answers
        with: {hero: vera}
        answers: [[understand, new_mystery, recoil], "Зачем оно мне?", sister]
        expect: {state: {firebird.attention: 1, firebird.motto: "Зачем оно мне?", sister.strain: 1}}

  - name: конец пути меняет Идентичность или всю тему
    steps:
      - {run: end_of_the_road, with: {hero: vera, theme: firebird}, expect: {reason: нет Идентичности}}
      - {run: end_of_the_road, with: {hero: vera, theme: sister}, answers: [reword, Они выросли.], expect: {state: {sister.motto: Они выросли.}}}
      - run: end_of_the_road
        with: {hero: vera, theme: sister}
        answers: [move_on, Саламандра, mythos, "Что горит во мне?", а, б, в, г]
        expect: {state: {sister: {name: Саламандра, kind: mythos}, sister.tags.size: 4}}
