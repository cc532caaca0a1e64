scenarios:
  - name: партия начинается утром, с тремя жетонами сырой еды и целью главы
    given: {storage.raw_food: 0}
    steps:
      - run: start_game
        draws: [base_objective, base_event]
        answers: [done]
        expect: {state: {day: 1, phase: morning, storage.raw_food: 3, objective: base_objective}}
      - {run: start_game, expect: {reason: уже идёт}}

  - name: действуют только днём и только те, кому это позволяют состояния
    steps:
      - run: shelter_action
        with: {who: vesna}
        answers: [tokens, wood, 2, ability, goran, yes, done]
        expect: {state: {storage.wood: 2, goran.unable: true, shelter_acted: true}}
      - {run: shelter_action, with: {who: goran}, expect: {reason: не может действовать}}
      - {run: use_fitting, with: {who: milosh}, answers: [done], expect: {says: карты улучшения}}
      - {run: next_phase, answers: [[], done], expect: {state: {shelter_acted: false}}}
      - {run: shelter_action, with: {who: vesna}, expect: {reason: Дневные действия}}

  - name: улучшением пользуются, пока оно на поле и есть кому
    given: {goran.whereabouts: away_until_dusk}
    steps:
      - run: use_fitting
        with: {fitting: base_fitting, who: goran}
        expect: {reason: кто в убежище}
      - {given: {fittings.removed: [base_fitting]}, run: use_fitting, expect: {reason: на поле нет}}

  - name: на закате пьют и едят со склада
    given: {storage: {water: 2, canned_food: 1, vegetable: 1}}
    steps:
      - run: next_phase
        answers: [[vesna, goran], [vesna], [milosh, goran], [], condition, milosh, misery, 1, done]
        expect:
          state:
            storage: {water: 0, canned_food: 0, raw_food: 1, vegetable: 1}
            milosh.level.misery: 1

  - name: целый день с кошкой, фермерами и отчаянными мерами
    modules: [cat, farmers, desperate_measures, emira]
    steps:
      - run: start_game
        draws: [rainy_day_store, refugees_arrive]
        answers: [yes]
        expect:
          state: {phase: morning, has_cat: true, storage.raw_food: 0, refugees_settled: true}
      - {run: call_cat, dice: [9], expect: {state: {storage.raw_food: 1}}}
      - {run: next_phase, expect: {state: {phase: day_actions}}}
      - run: shelter_action
        with: {who: goran}
        answers: [tokens, water, 3, tokens, knife, 1, done]
      - {run: use_fitting, with: {fitting: goat, who: milosh}, answers: [slaughter]}
      - run: next_phase
        answers: [[vesna, milosh, goran], [vesna, milosh, goran], done]
        expect: {state: {phase: dusk, storage.water: 0, storage.raw_food: 4}}
      - {run: next_phase, expect: {state: {phase: evening}}}
      - {run: next_phase, expect: {state: {phase: scavenging}}}
      - run: go_scavenging
        with: {location: far, team: [milosh, goran]}
        answers: [
          [knife], 10, cards, 6, tokens, jewelry, 1, loss, goran, done, done, [water], 2, [],
        ]
        draws: [sniper_crossing]
        expect:
          state:
            findings: {knife: 1, jewelry: 1, vegetable: 1, water: 2}
            measures_in_hand: [sniper_crossing]
      - run: visit_market
        draws: [dried_herbs, salt_pork, old_shotgun]
        answers: [buy, dried_herbs, jewelry, leave]
        expect: {state: {findings.herbs: 2, findings.jewelry: 0}}
      - run: next_phase
        draws: [the_desperate]
        answers: [[]]
        expect: {state: {phase: night_raid, storage.raw_food: 2, findings.water: 2}}
      - run: next_phase
        answers: [done]
        expect:
          state:
            phase: dawn
            milosh.whereabouts: at_home
            storage: {raw_food: 2, water: 2, herbs: 2, knife: 1, vegetable: 1}
      - run: next_phase
        draws: [base_event]
        answers: [done]
        expect: {state: {day: 2, phase: morning}}
      - {run: call_cat, dice: [1], expect: {outcome: away}}
