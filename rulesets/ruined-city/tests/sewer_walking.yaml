# Путь по жетону и стыковка жетонов.

modules: [sewers]

scenarios:
  - name: пути видны в вопросе, и схему не повторяют
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: walk_sewers
        expect:
          silent: yes
          question: {options: ["manhole:gallery-east", "manhole:drain-south", "manhole:crawl-west"]}

  - name: один ход выкладывает жетон, выбирает сторону с путём и проходит его
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: walk_sewers
        draws: [camp, chalk_arrows]
        answers: [east-bypass-west]
        expect:
          never_says: [┌, край жетона]
          state: {trail.4: "camp:east", trail.6: "camp:west", vesna.level.fatigue: 1}

  - name: схему можно просто посмотреть
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: show_sewers
        expect: {says: Помещение H ═ Туннель 1 ═ ● Восток, state: {trip_stage: at_edge}}

  - name: номера и буквы действуют по порядку, и найденная лопата уже помогает в завале
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: lay_sewer_tile, draws: [market_cellars]}
      - run: walk_sewers
        answers: [store-icehouse-rubble-north, shovel]
        draws: [metro_works, under_bakery, chalk_arrows]
        expect:
          state:
            findings.shovel: 1
            findings.raw_food: 2
            findings.wood: 2
            vesna.level.wounds: 0
            sewer_rooms.discards: [metro_works, under_bakery]
            sewer_tunnels.discards: [chalk_arrows]

  - name: туннель без номера не открывает карты, а белая буква на первом жетоне не выход
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: lay_sewer_tile, draws: [pump_house]}
      - run: walk_sewers
        answers: [pipe-engines-north]
        draws: [under_bakery]
        expect: {state: {sewer_tunnels.pile.size: 12, findings.parts: 1, trip_stage: at_edge}}
      - {run: leave_sewers, expect: {reason: Здесь выхода нет}}

  - name: назад пути нет
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: walk_sewers
        draws: [settling_tank]
        expect:
          question:
            options: ["settling_tank:west-sludge-filters-south",
                      "settling_tank:west-bridge-lodge-south"]
      - {run: lay_sewer_tile, draws: [settling_tank]}
      - run: walk_sewers
        expect:
          question:
            options: ["settling_tank:sludge-filters-south", "settling_tank:bridge-lodge-south"]

  - name: новый жетон выкладывают только с края
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: lay_sewer_tile, expect: {reason: дойдите до края}}

  - name: к короткой стороне прикладывают короткую
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: lay_sewer_tile
        draws: [crossing]
        expect: {question: {options: ["crossing:west", "crossing:east"]}}

  - name: к длинной стороне прикладывают длинную
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: walk_sewers, answers: [drain-south], draws: [old_brickwork]}
      - run: lay_sewer_tile
        draws: [crossing]
        expect: {question: {options: ["crossing:north", "crossing:south"]}}

  - name: когда подходящих жетонов нет, можно вернуться
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - run: lay_sewer_tile
        given: {sewer_tiles.pile: []}
        expect: {reason: не подходит ни один}
      - {run: go_home}

  - name: команда, которая не повернула домой, выходит наверх и без подходящего жетона
    given:
      vesna.whereabouts: in_sewers
      trip_stage: at_edge
      trail: ["manhole:hatch", "manhole:gallery", "manhole:east"]
      sewer_tiles.discards: [manhole]
    steps:
      - {run: walk_sewers, given: {sewer_tiles.pile: []}, expect: {says: выводит наверх}}
      - {run: leave_sewers, dice: [9], answers: [10, done, []], expect: {says: "Далеко, карт: 5"}}

  - name: кончившуюся колоду собирают из сброса
    given:
      vesna.whereabouts: in_sewers
      trip_stage: choosing_way
      trail: ["manhole:hatch"]
      sewer_tiles.discards: [manhole]
      sewer_tunnels.pile: []
    steps:
      - run: walk_sewers
        answers: [drain-south]
        draws: [old_brickwork]
        expect: {state: {findings.water: 2, sewer_tunnels.pile.size: 11}}
