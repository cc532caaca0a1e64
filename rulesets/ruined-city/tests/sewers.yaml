# Спуск, ожидание убежища, дорога домой и закат.

modules: [sewers]

scenarios:
  - name: команда берёт снаряжение и встаёт в помещение H, не открывая карт
    given: {storage.shovel: 1}
    steps:
      - run: go_down
        answers: [[vesna, milosh], [raw_food, shovel], 2]
        expect:
          state:
            vesna.whereabouts: in_sewers
            milosh.whereabouts: in_sewers
            goran.whereabouts: at_home
            storage.raw_food: 1
            storage.shovel: 0
            findings.raw_food: 2
            findings.shovel: 1
            trail: ["manhole:hatch"]
            sewer_tiles.pile.size: 7
            sewer_tunnels.pile.size: 12
            sewer_rooms.pile.size: 10

  - name: спуститься могут все сразу, даже неспособные действовать
    given: {goran.unable: true, goran.level.fatigue: 4}
    steps:
      - run: go_down
        answers: [[vesna, milosh, goran], []]
        expect: {state: {goran.whereabouts: in_sewers}}

  - name: спускаются только в фазе дневных действий
    steps:
      - {run: go_down, given: {phase: morning}, expect: {reason: Дневные действия}}
      - {run: go_down, given: {phase: scavenging}, expect: {reason: Дневные действия}}

  - name: без начального жетона спуститься некуда
    given: {sewer_tiles.removed: [manhole]}
    steps:
      - {run: go_down, answers: [[vesna], []], expect: {reason: нет начального}}

  - name: после действия в убежище спускаться поздно
    steps:
      - {run: shelter_action, with: {who: goran}, answers: [done]}
      - {run: go_down, expect: {reason: Поздно}}

  - name: команда одна, и второго спуска за день нет
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: go_down, expect: {reason: уже спускались}}
      - {run: go_home}
      - {run: go_down, expect: {reason: уже спускались}}

  - name: убежище и закат ждут конца похода, а ушедшие не действуют и после него
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: shelter_action, with: {who: goran}, expect: {reason: Убежище ждёт}}
      - {run: next_phase, expect: {reason: Закат подождёт}}
      - {run: go_home}
      - {run: shelter_action, with: {who: goran}, answers: [done]}
      - {run: shelter_action, with: {who: vesna}, expect: {reason: кто в убежище}}

  - name: снаряжение и находки недоступны убежищу до заката
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      findings.water: 1
      findings.shovel: 1
    steps:
      - {run: go_home, answers: [[]]}
      - {run: use_up, with: {resource: water}, expect: {reason: не хватает}}
      - {run: use_up, with: {resource: shovel}, expect: {reason: не хватает}}
      - run: next_phase
        answers: [[], [], done]
        expect: {state: {storage.water: 1, storage.shovel: 1, findings.water: 0}}
      - {run: use_up, with: {resource: water}}

  - name: без спуска ходы под землёй недоступны
    steps:
      - {run: walk_sewers, expect: {reason: никого нет}}
      - {run: lay_sewer_tile, expect: {reason: никого нет}}
      - {run: go_home, expect: {reason: никого нет}}
      - {run: leave_sewers, expect: {reason: никого нет}}
      - {run: show_sewers, expect: {reason: не выложены}}

  - name: посреди жетона домой не повернуть
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: go_home, expect: {reason: дойдите до края}}

  - name: дорога домой ведёт к выбору находок без бесплатных ресурсов
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      findings.wood: 3
      exploration_area: 2
    steps:
      - run: go_home
        answers: [[wood], 1]
        expect:
          says: Бесплатных воды, брусков и компонентов на этот раз нет
          state:
            findings.wood: 2
            findings.water: 0
            storage.wood: 0
            exploration_area: 0
            vesna.whereabouts: in_sewers
      - {run: lay_sewer_tile, expect: {reason: никого нет}}

  - name: на закате жетоны замешивают под начальный, и назавтра можно спуститься снова
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_exit
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east",
              "camp:west", "camp:bypass", "camp:east",
              "crater:west", "crater:trodden", "crater:north",
              "collector:north", "collector:cellar", "collector:shaft"]
      sewer_tiles.discards: [manhole, camp, crater, collector]
    steps:
      - {run: go_home}
      - run: next_phase
        answers: [[], done]
        expect:
          state:
            vesna.whereabouts: at_home
            trail: []
            sewer_tiles.pile.size: 8
            sewer_tiles.top: [manhole]
            sewer_tiles.discards: []
      - run: go_down
        given: {day: 2, phase: day_actions}
        answers: [[goran], []]
        expect: {state: {trail: ["manhole:hatch"], sewer_tiles.pile.size: 7}}

  - name: с последним из команды пропадает всё, что она несла, и день идёт дальше
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
      vesna.level.wounds: 3
      findings.knife: 1
    steps:
      - run: walk_sewers
        answers: [crawl-west]
        draws: [chalk_arrows]
        expect:
          says: не вернётся никто
          state: {Character: [milosh, goran], findings.knife: 0, findings.wood: 0}
      - {run: go_home, expect: {reason: никого нет}}
      - {run: shelter_action, with: {who: goran}, answers: [done]}
      - run: next_phase
        answers: [[], done]
        expect: {state: {storage.knife: 0, sewer_tiles.pile.size: 8}}

  - name: вещи команды, потерянной между ходами, на склад не попадают
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      findings.knife: 1
    steps:
      - {run: lose_character, with: {who: vesna}}
      - run: next_phase
        answers: [[], done]
        expect: {says: не вернётся никто, state: {storage.knife: 0, trail: []}}

  - name: после гибели одного остальные идут дальше с находками
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
      milosh.whereabouts: in_sewers
      vesna.level.wounds: 3
    steps:
      - run: walk_sewers
        answers: [crawl-west, vesna]
        draws: [chalk_arrows]
        expect: {state: {Character: [milosh, goran], findings.wood: 2, trip_stage: at_edge}}

  - name: встреченный в сюжете человек идёт с командой
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [chalk_arrows, base_character]
        answers: [5, newcomer, Лука, 6, done]
      - run: walk_sewers
        answers: [gallery-east]
        draws: [smugglers_trail]
        expect: {state: {vesna.level.fatigue: 1, character_4.level.fatigue: 1}}

  - name: если команда погибла после похода, но до заката, её ноша пропадает
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
      findings.knife: 1
    steps:
      - {run: go_home, answers: [[]]}
      - {run: play_story, with: {book: war_diary, number: 1}, answers: [yes, loss, done]}
      - run: next_phase
        answers: [[], done]
        expect: {says: Никто не вернулся, state: {storage.knife: 0, findings.knife: 0}}
