# Бандиты у входа.

modules: [sewers, sewer_bandits]

scenarios:
  - name: "угроза: 1–5 один бандит, 6–8 двое, 9–10 трое"
    steps:
      - {run: bandit_threat, dice: [1], expect: {value: 1}}
      - {run: bandit_threat, dice: [5], expect: {value: 1}}
      - {run: bandit_threat, dice: [6], expect: {value: 2}}
      - {run: bandit_threat, dice: [8], expect: {value: 2}}
      - {run: bandit_threat, dice: [9], expect: {value: 3}}
      - {run: bandit_threat, dice: [10], expect: {value: 3, state: {sewer_threat: 0}}}

  - name: засада ждёт, если хоть один кубик не выше угрозы
    steps:
      - {run: bandit_ambush, with: {threat: 0}, expect: {outcome: clear}}
      - {run: bandit_ambush, with: {threat: 1}, dice: [1], expect: {outcome: ambush}}
      - {run: bandit_ambush, with: {threat: 1}, dice: [2], expect: {outcome: clear}}
      - {run: bandit_ambush, with: {threat: 2}, dice: [7, 2], expect: {outcome: ambush}}
      - {run: bandit_ambush, with: {threat: 2}, dice: [3, 3], expect: {outcome: clear}}
      - {run: bandit_ambush, with: {threat: 3}, dice: [3, 9, 10], expect: {outcome: ambush}}
      - {run: bandit_ambush, with: {threat: 3}, dice: [4, 4, 4], expect: {outcome: clear}}

  - name: угрозу бросают при спуске
    steps:
      - {run: go_down, answers: [[vesna], []], dice: [9], expect: {state: {sewer_threat: 3}}}

  - name: без засады угроза тоже обнуляется
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      sewer_threat: 2
    steps:
      - {run: go_home, dice: [3, 10], expect: {state: {sewer_threat: 0, trip_stage: trip_over}}}

  - name: сюжет 40 может остановить бой
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      sewer_threat: 1
    steps:
      - run: go_home
        dice: [1]
        answers: [yes, done, yes]
        expect: {says: "Книга сюжетов: разыграйте сюжет 40", state: {sewer_threat: 0}}

  - name: без победы нет сюжета 33
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      sewer_threat: 3
    steps:
      - run: go_home
        dice: [5, 3, 8]
        answers: [no, done, no]
        expect: {says: "Противников: 3. Их оружие: ножи", state: {sewer_threat: 0}}

  - name: команда, погибшая в засаде, теряет находки
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      sewer_threat: 1
      findings.wood: 2
    steps:
      - run: go_home
        dice: [1]
        answers: [no, loss, done]
        expect:
          says: не вернётся никто
          state: {Character: [milosh, goran], findings.wood: 0, sewer_threat: 0}

  - name: вышедшие наверх бандитов не встречают
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_exit
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north", "collector:cellar", "collector:shaft"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
      sewer_threat: 3
    steps:
      - {run: leave_sewers, dice: [1], answers: [14, done, []], expect: {state: {sewer_threat: 0}}}

  - name: целый день с отступлением в засаду
    given: {phase: morning, storage.knife: 1}
    steps:
      - {run: next_phase}
      - run: go_down
        answers: [[milosh, goran], [knife]]
        dice: [7]
        expect: {state: {sewer_threat: 2}}
      # Горан простужается, набрав 3 воды.
      - {run: walk_sewers, answers: [drain-south, goran], draws: [shelling_above]}
      # Милош ранится о склянки, а потом в завале с деталью. В кладовой 2 сырой еды.
      - {run: lay_sewer_tile, draws: [pump_house], answers: [north]}
      - run: walk_sewers
        answers: [engines-rubble-store-south, milosh, milosh]
        draws: [under_pharmacy, cable_duct, under_bakery]
        expect: {state: {milosh.level.wounds: 2, goran.level.illness: 1}}
      # Уговоры не помогают. Горан ранен, бой выигран, и сюжет 33 даёт второй нож.
      - run: go_home
        dice: [7, 2]
        answers: [yes, done, no, condition, goran, wounds, 1, done, yes, tokens, knife, 1, done, []]
        expect:
          says: [сюжет 40, "Противников: 2", сюжет 33, Бесплатных воды]
          state: {sewer_threat: 0, goran.level.wounds: 1, findings.knife: 2, storage.knife: 0}
      - {run: shelter_action, with: {who: vesna}, answers: [done]}
      - run: next_phase
        answers: [[vesna, milosh, goran], [milosh, goran], done]
        expect:
          state:
            milosh.whereabouts: at_home
            storage.water: 0
            storage.raw_food: 3
            storage.chemicals: 2
            storage.parts: 1
            storage.knife: 2
            sewer_tiles.pile.size: 8
      - {run: next_phase}
      - {run: next_phase}
      - {run: next_phase, draws: [base_raid], answers: [done]}
      - {run: next_phase, answers: [done]}
      - {run: next_phase, draws: [base_event], answers: [done], expect: {state: {day: 2}}}

  - name: из засады сюжет наверх не выводит
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      sewer_threat: 1
    steps:
      - run: go_home
        dice: [1]
        answers: [yes]
        expect: {question: {options: [done, condition, tokens, ability, loss, newcomer, story]}}
