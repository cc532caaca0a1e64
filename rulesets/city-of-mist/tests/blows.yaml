# Куда и как ложится статус.
brisk: yes
scenarios:
  - name: статус получает и предмет
    given:
      vera.juice: [{method: жар, amount: 3}]
      shared_tags: {door: {name: дверь, kind: ongoing}}
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [mark_object, [door], 2, раскалена, mark_object, [], замок, оплавлен]
        expect:
          state:
            character_5: {name: дверь, inanimate: true, statuses: [{tier: 2}]}
            character_6: {name: замок, statuses: [{tier: 1}]}

  - name: окружение может быть целью удара, и оно не отвечает
    steps:
      - {run: add_object, with: {name: мост}}
      - {run: hit_with_all_youve_got, with: {hero: vera, target: character_5, power: 2}, dice: [3, 3], answers: [collateral, горит], expect: {says: ответа нет}}
      - {run: attack, with: {foe: character_5}, expect: {reason: дееспособный}}

  - name: несколько запасов сбивают статус от уговоров, пока он не лёг
    given:
      gleb.juice: {calm: {method: спокойствие, amount: 1}}
      nina.juice: {joke: {method: шутка, amount: 1}}
    steps:
      - run: convince
        with: {hero: vera, target: gleb, power: 3, threat: стыд}
        dice: [3, 3]
        answers: [resist, offered: [calm, joke]]
        expect: {state: {gleb.statuses: [{tier: 1}], Juice: []}}

  - name: Заряды сбивают и цену риска, и удар по персонажу Мастера
    given: {gleb.juice: {tide: {method: прилив, amount: 2}}}
    steps:
      - {run: take_the_risk, with: {hero: vera, power: 0}, dice: [3, 4], answers: [status, ушиб, 1, offered: [tide]], expect: {state: {vera.statuses: []}}}
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2}
        dice: [3, 3]
        answers: [cover, ожог, offered: [tide]]
        expect: {state: {collector.statuses: [{tier: 1}]}}

  - name: от отражённого статуса герой защищается, а ослабляет его тот, кто отразил
    steps:
      - run: face_danger
        with: {hero: vera, target: gleb, tier: 3, name: рана, power: 0, dynamite: true}
        dice: [6, 6, 3, 4]
        answers: [reflect, ожог, [], "Как назвать": покраснение]
        expect:
          asks: {"Как назвать": {by: vera}}
          state: {vera.statuses: [], gleb.statuses: [{name: покраснение, tier: 2}]}

  - name: противник не отвечает прикрытому и тому, на кого не смотрит
    steps:
      - {given: {collector.spares: [gleb]}, run: go_toe_to_toe, with: {hero: gleb, target: collector, goal: ключ, power: 0}, dice: [3, 4], answers: [reach_goal], expect: {says: ответа нет}}
      - {given: {collector.focus: vera}, run: go_toe_to_toe, with: {hero: nina, target: collector, goal: ключ, power: 0}, dice: [3, 4], answers: [reach_goal], expect: {says: ответа нет}}

  - name: о спектре спрашивают, когда есть с чем складывать, а знакомый статус узнают
    given: {collector.statuses: {burn: {name: ожог, spectrum: harm, tier: 2}}}
    steps:
      - {run: give_status, with: {victim: collector, tier: 2, name: ожог}, expect: {says: Уровень 2 = 2, state: {burn.tier: 3}}}
      - {run: give_status, with: {victim: collector, tier: 1, name: испуг}, expect: {question: {text: "Тут важны: Раны"}}}

  - name: удар по Угрозе обычно идёт в Раны
    given: {Character: {thug: {preset: bruiser}}}
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: thug, power: 3}
        dice: [2, 2]
        answers: [collateral, ожог]
        auto: yes
        expect: {says: выбывает, state: {thug.statuses: [{spectrum: harm}]}}

  - name: метод Заряда от удара — названные теги
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, tags: [flare, ember]}
        dice: [4, 4]
        answers: [[cover, advantage], ожог]
        expect: {state: {vera.juice: [{method: "слепящая вспышка, жар в ладонях"}]}}

  - name: бьющий прикрывает своими Зарядами союзника, которого задел
    given: {vera.juice: {screen: {method: завеса, amount: 2}}}
    steps:
      - run: threaten
        with: {victim: gleb, tier: 2, name: ожог, spectrum: harm, attacker: vera}
        answers: [offered: [screen], 2]
        expect: {state: {gleb.statuses: [], Juice: []}}

  - name: Заряд от удара не сбивает сам этот удар
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2}
        dice: [4, 4]
        brisk: no
        answers: [[cover, advantage], жар, ожог, harm]
        expect: {state: {vera.juice: [{amount: 1}], collector.statuses: [{tier: 2}]}}

  - name: Заряды сбивают и статус, с которым герой сталкивается сам
    given: {gleb.juice: {tide: {method: прилив, amount: 3}}}
    steps:
      - {run: face_danger, with: {hero: vera, tier: 1, name: ожог, power: 0}, answers: [offered: [tide]], expect: {says: отвели, state: {tide.amount: 2}}}
      - run: face_danger
        with: {hero: vera, tier: 3, name: ожог, power: 0}
        dice: [1, 1]
        answers: [offered: [tide], 2]
        expect: {state: {vera.statuses: [{tier: 1}], Juice: []}}

  - name: о статусе, скрытом в Тумане, не спрашивают чужие Заряды
    given:
      vera.juice: [{method: морок, amount: 2, grade: explosive}]
      gleb.juice: [{method: прилив, amount: 1}]
    steps:
      - run: spend_juice
        with: {hero: vera}
        brisk: no
        answers: [give_status, yes, [mist], [nina], метка, []]
        expect: {state: {nina.statuses: [{name: метка, tier: 1}]}}

  - name: герой отвечает герою во всю Силу
    steps:
      - run: go_toe_to_toe
        with: {hero: vera, target: gleb, goal: ключ, power: 0}
        dice: [3, 4, 1, 1]
        answers: [reach_goal, [current, wrench], []]
        expect: {state: {vera.statuses: [{name: задет, tier: 2}]}}
