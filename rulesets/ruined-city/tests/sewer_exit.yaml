# Выход, ранний выход и дневная вылазка.

scenarios:
  - name: "куда выводит выход: 1–5 рядом, 6–8 недалеко, 9–10 далеко"
    modules: [sewers]
    steps:
      - {run: sewer_exit, dice: [1], expect: {outcome: near}}
      - {run: sewer_exit, dice: [5], expect: {outcome: near}}
      - {run: sewer_exit, dice: [6], expect: {outcome: mid}}
      - {run: sewer_exit, dice: [8], expect: {outcome: mid}}
      - {run: sewer_exit, dice: [9], expect: {outcome: far}}
      - {run: sewer_exit, dice: [10], expect: {outcome: far}}

  - name: на третьем жетоне белая буква действует, и команда встаёт у выхода
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
    steps:
      - {run: leave_sewers, expect: {reason: Здесь выхода нет}}
      - run: walk_sewers
        answers: [cellar-shaft-east]
        draws: [under_school, under_bakery]
        expect:
          state: {vesna.level.hunger: 1, trip_stage: at_exit, trail.12: "collector:shaft"}

  - name: путь в обход белой буквы всё равно приводит к выходу
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
    steps:
      - run: walk_sewers
        answers: [cellar-ledge-west]
        draws: [under_school, chalk_arrows, under_bakery]
        expect: {says: Помещение D, state: {trip_stage: at_exit, vesna.level.hunger: 1}}
      - {run: walk_sewers, expect: {reason: последний жетон}}
      - {run: leave_sewers, dice: [1], answers: [14, done, [], []], expect: {says: Рядом}}

  - name: обход, открытый на первых жетонах, на третьем закрыт
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north"]
      sewer_tiles.discards: [manhole, camp, crater]
    steps:
      # От юга к западу можно пройти и через жильё, но белая буква только в машинном зале.
      - run: walk_sewers
        draws: [settling_tank, under_bakery]
        expect:
          says: [третий жетон, Здесь выход]
          state: {trip_stage: at_exit, trail.11: "settling_tank:filters", findings.parts: 1}

  - name: к пройденному выходу не вернуться
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_exit
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north", "collector:cellar", "collector:shaft"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
    steps:
      - {run: walk_sewers, answers: [east], expect: {state: {trip_stage: at_edge}}}
      - {run: leave_sewers, expect: {reason: Здесь выхода нет}}
      - {run: walk_sewers, expect: {reason: последний жетон}}
      - {run: lay_sewer_tile, expect: {reason: последний жетон}}
      - {run: go_home}

  - name: от выхода можно повернуть домой, но не выложить четвёртый жетон
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_exit
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north", "collector:cellar", "collector:shaft"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
    steps:
      - {run: lay_sewer_tile, expect: {reason: последний жетон}}
      - {run: go_home, expect: {state: {trip_stage: trip_over}}}

  - name: карт вдвое меньше с округлением вниз, а область исследования сброшена
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_exit
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north", "collector:cellar", "collector:shaft"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
      exploration_area: 2
    steps:
      - run: leave_sewers
        dice: [6]
        answers: [11, done, []]
        expect: {says: "Недалеко, карт: 5", state: {exploration_area: 0}}

  - name: «Удар судьбы» заменяют, причём карту из колоды неизвестности — картой исследования
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_exit
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north", "collector:cellar", "collector:shaft"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
    steps:
      - run: leave_sewers
        dice: [9]
        answers: [10, impact, yes, done, impact, no, done, done, []]
        expect:
          says: ["Далеко, карт: 5", из колоды исследования, из той же колоды]

  - name: после дневной вылазки не попасть ни на рынок, ни в гуманитарную зону
    modules: [sewers, farmers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_exit
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north", "collector:cellar", "collector:shaft"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
    steps:
      - {run: leave_sewers, dice: [1], answers: [14, done, []], expect: {state: {going_on: []}}}
      - {run: visit_market, expect: {reason: после обычной ночной вылазки}}

  - name: карта выводит раньше срока в названную локацию, и остаток пути не действует
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: lay_sewer_tile, draws: [collector], answers: [west]}
      - run: walk_sewers
        answers: [channel-shaft-east, drift]
        draws: [downpour]
        expect: {state: {trail.size: 5, sewer_rooms.pile.size: 10}}
      - {run: walk_sewers, expect: {reason: уже выбирается}}
      - {run: lay_sewer_tile, expect: {reason: уже выбирается}}
      - {run: go_home, expect: {reason: уже выбирается}}
      - run: leave_sewers
        answers: [10, done, []]
        expect: {says: "Далеко, карт: 5", state: {known_exit: null}}

  - name: если карта не называет локацию, бросают кубик
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: walk_sewers, answers: [crawl-west, yes], draws: [shelling_above]}
      - {run: leave_sewers, dice: [5], answers: [14, done, []], expect: {says: "Рядом, карт: 7"}}

  - name: команда, погибшая на вылазке, ничего не приносит
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_exit
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north", "collector:cellar", "collector:shaft"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
      findings.wood: 2
    steps:
      - run: leave_sewers
        dice: [1]
        answers: [14, changes, loss, done]
        expect: {state: {Character: [milosh, goran], findings.wood: 0}}
      - {run: next_phase, answers: [[], done], expect: {state: {storage.wood: 0}}}

  - name: целый день с походом до выхода, дневной вылазкой и второй вылазкой ночью
    modules: [sewers]
    given: {phase: morning, storage.shovel: 1}
    steps:
      - {run: next_phase, expect: {state: {phase: day_actions}}}
      - {run: go_down, answers: [[vesna, milosh], [shovel]]}
      # Завал с лопатой: 2 бруска.
      - {run: walk_sewers, answers: [crawl-west], draws: [chalk_arrows]}
      # Первый жетон: деталь и шум.
      - {run: lay_sewer_tile, draws: [pump_house]}
      - {run: walk_sewers, answers: [pipe-engines-north], draws: [under_bakery]}
      # Второй: после шума патруль слышит на 1–5, так что на 6 достаются сигареты. В подвале книги
      # и ещё 2 бруска.
      - {run: lay_sewer_tile, draws: [market_cellars], answers: [south]}
      - run: walk_sewers
        answers: [trodden-store-east]
        draws: [army_patrol, under_school]
        dice: [6]
        expect: {state: {findings.wood: 4, findings.cigarettes: 1, trip_stage: at_edge}}
      # Третий: 2 воды из родника и луковица у выхода.
      - {run: lay_sewer_tile, draws: [collector], answers: [west], expect: {says: третий жетон}}
      - run: walk_sewers
        answers: [channel-shaft-east]
        draws: [old_brickwork, someones_home]
        expect: {state: {trip_stage: at_exit, exploration_area: 1}}
      # Шесть карт дают 2 банки консервов. Добирают 3 воды и бросают брусок.
      - run: leave_sewers
        dice: [7]
        answers: [12, cards, 6, tokens, canned_food, 2, done, done, [water], 3, [wood], 1]
        expect:
          says: "Недалеко, карт: 6"
          state: {findings.water: 5, findings.wood: 3, storage.water: 0, exploration_area: 0}
      - {run: shelter_action, with: {who: goran}, answers: [done]}
      # На закате пьют все трое, а консервы достаются вернувшимся.
      - run: next_phase
        answers: [[vesna, milosh, goran], [vesna, milosh], [goran], [], done]
        expect:
          state:
            vesna.whereabouts: at_home
            storage.water: 2
            storage.canned_food: 0
            storage.raw_food: 2
            storage.vegetable: 1
            storage.wood: 3
            storage.parts: 1
            storage.books: 1
            storage.cigarettes: 1
            storage.shovel: 1
            sewer_tiles.pile.size: 8
      - {run: next_phase}
      - {run: next_phase, expect: {state: {phase: scavenging}}}
      - run: go_scavenging
        with: {location: near, team: [vesna]}
        answers: [[], 14, done, []]
        expect: {says: "Рядом, карт: 14", state: {going_on: [vesna]}}
      - {run: next_phase, draws: [base_raid], answers: [done]}
      - {run: next_phase, answers: [done], expect: {state: {vesna.whereabouts: at_home}}}

  - name: сюжет выводит наверх посреди жетона
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: lay_sewer_tile, draws: [camp], answers: [west], expect: {never_says: третий жетон}}
      - run: walk_sewers
        draws: [chalk_arrows]
        answers: [trodden-bunks-east, 5, way_out, [far], done]
        expect: {state: {trip_stage: climbing_out, sewer_rooms.pile.size: 10}}
      - run: leave_sewers
        answers: [10, done, []]
        expect: {says: ["Далеко, карт: 5", "ни на рынок, ни в гуманитарную зону"]}

  - name: сюжет о команде меняет её стопку находок, а сюжет об убежище наверх не выводит
    modules: [sewers]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: play_story
        with: {book: war_diary, number: 1}
        answers: [no]
        expect: {question: {options: [done, condition, tokens, ability, loss, newcomer, story]}}
      - run: play_story
        with: {book: war_diary, number: 1}
        answers: [yes, tokens, water, 2, way_out, [], done]
        expect:
          state: {findings.water: 2, storage.water: 0, trip_stage: climbing_out, known_exit: none}

  - name: Эмира, встреченная под землёй, идёт с командой
    modules: [sewers, emira]
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: meet_emira
        answers: [yes, 5]
        expect: {state: {character_4.whereabouts: in_sewers}}
