modules: [farmers]

scenarios:
  - name: два улучшения лежат на поле с самого начала
    steps:
      - run: start_game
        draws: [base_objective, base_event]
        answers: [done]
        expect:
          says: обычной стороне
          state: {fittings.pile: [base_fitting, goat, rooftop_garden]}

  - name: козье молоко стоит овоща и воды и кормит двоих
    given:
      storage.vegetable: 1
      vesna.level.hunger: 2
      milosh.level.hunger: 2
      goran.level.hunger: 2
    steps:
      - run: use_fitting
        with: {fitting: goat, who: vesna}
        answers: [milk]
        expect: {reason: Вода}
      - given: {storage.water: 1}
        run: use_fitting
        with: {fitting: goat, who: vesna}
        answers: [milk, [vesna, goran]]
        expect:
          state:
            storage: {vegetable: 0, water: 0}
            vesna.level.hunger: 1
            milosh.level.hunger: 2
            goran.level.hunger: 1

  - name: забитая коза кормит всех, кто дома, и уходит из игры
    given: {vesna.level.hunger: 3, goran.level.hunger: 2, goran.whereabouts: away_until_dusk}
    steps:
      - run: use_fitting
        with: {fitting: goat, who: vesna}
        answers: [slaughter]
        expect:
          state:
            vesna.level.hunger: 0
            goran.level.hunger: 2
            storage.raw_food: 9
            fittings.removed: [goat]
      - {run: use_fitting, with: {fitting: goat, who: vesna}, expect: {reason: на поле нет}}

  - name: огород требует двух реактивов, на единице ранит и уходит из игры
    steps:
      - {run: use_fitting, with: {fitting: rooftop_garden, who: vesna}, expect: {reason: Реактивы}}
      - given: {storage.chemicals: 4}
        run: use_fitting
        with: {fitting: rooftop_garden, who: vesna}
        dice: [1]
        expect:
          state:
            vesna.level.wounds: 2
            storage: {chemicals: 2, vegetable: 3}
            fittings.removed: [rooftop_garden]
      - run: use_fitting
        with: {fitting: rooftop_garden, who: goran}
        expect: {reason: на поле нет}
      - run: tend_rooftop_garden
        with: {who: goran}
        dice: [2]
        expect: {state: {goran.level.wounds: 0}}

  - name: с деревенскими торгуют за карту исследования, если бросок не выше эмпатии
    given: {unknown_cards: 2, vesna.whereabouts: away_until_dawn}
    steps:
      - run: explore
        with: {team: [vesna], redraw_impacts: false}
        draws: [villagers]
        dice: [7]
        answers: [residents, yes, tokens, vegetable, 2, done, done]
        expect:
          says: сюжет 355
          state: {unknown_cards: 1, findings.vegetable: 2, residents.removed: [villagers]}

  - name: бросок выше эмпатии начинает бой с тремя деревенскими
    given: {unknown_cards: 2}
    steps:
      - run: explore
        with: {team: [vesna, goran], redraw_impacts: false}
        draws: [villagers]
        dice: [3]
        answers: [residents, goran, no, condition, goran, wounds, 1, done, yes, done, done]
        expect:
          says: ["Противников: 3", топор, сюжет 33]
          state: {unknown_cards: 2, goran.level.wounds: 1, residents.removed: [villagers]}

  - name: без победы над деревенскими сюжета 33 нет
    steps:
      - run: explore
        with: {team: [vesna], redraw_impacts: false}
        draws: [villagers]
        dice: [8]
        answers: [residents, no, done, no, done]
        expect: {never_says: сюжет 33, state: {residents.removed: [villagers]}}

  - name: бой с деревенскими можно остановить
    steps:
      - run: explore
        with: {team: [vesna], redraw_impacts: false}
        draws: [villagers]
        dice: [8]
        answers: [residents, yes, done, yes, done]
        expect:
          says: [начинается бой, попытка остановить бой]
          state: {residents.removed: [villagers]}

  - name: после прихода беженцев дальняя вылазка даёт лишний овощ, а прочие нет
    given: {phase: dawn, storage.water: 1}
    steps:
      - run: scavenge
        with: {team: [vesna], location: far, cards: 1}
        answers: [done, []]
        expect: {state: {findings.vegetable: 0}}
      - run: next_phase
        draws: [refugees_arrive]
        answers: [yes]
        expect: {state: {events.removed: [refugees_arrive], storage: {water: 0, vegetable: 2}}}
      - run: scavenge
        with: {team: [vesna], location: mid, cards: 1}
        answers: [done, []]
        expect: {state: {findings.vegetable: 0}}
      - run: scavenge
        with: {team: [vesna], location: far, cards: 1}
        answers: [done, [], []]
        expect: {state: {findings.vegetable: 1}}

  - name: отчаявшиеся уносят любые два жетона
    given: {phase: scavenging, storage.wood: 2}
    steps:
      - run: next_phase
        draws: [the_desperate]
        answers: [[], wood, raw_food]
        expect: {state: {storage: {wood: 1, raw_food: 2}}}

  - name: отчаявшихся можно не пустить
    given: {phase: scavenging}
    steps:
      - run: next_phase
        draws: [the_desperate]
        answers: [[goran]]
        expect: {state: {goran.level.wounds: 1, storage.raw_food: 3}}

  - name: три решения у застрявшего воза
    steps:
      - given: {phase: dawn}
        run: next_phase
        draws: [stuck_cart]
        answers: [ignore]
        expect: {state: {storage.vegetable: 0}}
      - given: {phase: dawn, events.discards: []}
        run: next_phase
        draws: [stuck_cart]
        answers: [push, goran]
        expect: {state: {storage.vegetable: 2, goran.level.fatigue: 2}}
      - given: {phase: dawn, events.discards: []}
        run: next_phase
        draws: [stuck_cart]
        answers: [steal, goran]
        expect: {state: {storage.raw_food: 5, goran.level.misery: 1}}

  - name: сборщикам дани платят или дают бой
    given: {storage.raw_food: 9}
    steps:
      - given: {phase: scavenging}
        run: next_phase
        draws: [tribute_collectors]
        answers: [yes]
        expect: {state: {storage.raw_food: 6}}
      - given: {phase: scavenging, night_raids.discards: []}
        run: next_phase
        draws: [tribute_collectors]
        answers: [no, done, no]
        expect: {state: {storage.raw_food: 1}}
      - given: {phase: scavenging, night_raids.discards: []}
        run: next_phase
        draws: [tribute_collectors]
        answers: [no, done, yes]
        expect: {state: {storage: {raw_food: 1, knife: 1}, bandit_figures: 0}}
