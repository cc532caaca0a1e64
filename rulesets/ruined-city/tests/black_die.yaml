# Всякий бросок делают чёрным кубиком, d10. Каждый порог проверен с обеих сторон.
# Эмпатия: у Весны 7, у Милоша 4, у Горана 2.

scenarios:
  - name: таблицы буклета
    modules: [cat, sewers, sewer_bandits]
    steps:
      - {run: cat_roll, dice: [10], expect: {says: d10, outcome: gift}}
      - {run: sewer_exit, dice: [10], expect: {says: d10, outcome: far}}
      - {run: bandit_threat, dice: [10], expect: {says: d10, value: 3}}
      - {run: bandit_ambush, with: {threat: 2}, dice: [3, 10], expect: {says: d10, outcome: clear}}

  - name: на крыше ранит только единица
    modules: [farmers]
    given: {storage.chemicals: 4}
    steps:
      - run: tend_rooftop_garden
        with: {who: goran}
        dice: [2]
        expect: {says: d10, state: {goran.level.wounds: 0, storage.chemicals: 2}}
      - run: tend_rooftop_garden
        with: {who: goran}
        dice: [1]
        expect: {says: попадает под пулю, state: {goran.level.wounds: 2}}

  - name: с деревенскими дерутся, только если бросок выше эмпатии
    modules: [farmers]
    steps:
      - run: explore
        with: {team: [milosh], redraw_impacts: false}
        draws: [villagers]
        dice: [4]
        answers: [residents, done]
        expect: {says: d10}
      - run: explore
        with: {team: [milosh], redraw_impacts: false}
        given: {residents.removed: [], residents.pile: [villagers]}
        draws: [villagers]
        dice: [5]
        answers: [residents]
        expect: {says: Разговор не задался, question: {text: остановить бой}}

  - name: торг, кража и товары с риском
    modules: [farmers]
    given: {goran.level.wounds: 3, bandit_figures: 1}
    steps:
      - run: steal_goods
        with: {item: cheap_meat, team: [goran]}
        dice: [6, 10]
        expect: {state: {findings.raw_food: 3}}
      - {run: hand_over, with: {item: cheap_meat, team: [goran]}, dice: [1], expect: {says: d10}}
      - run: steal_goods
        with: {item: onion_string, team: [goran]}
        dice: [5]
        expect: {says: [d10, "Противников: 1"], question: {text: Что изменилось}}
      - run: hand_over
        with: {item: village_vet, team: [goran]}
        dice: [3]
        expect: {says: d10, state: {goran.level: {wounds: 1, illness: 0}}}
      - run: visit_market
        given: {going_on: [goran]}
        draws: [salt_pork, old_shotgun, honey_jar]
        answers: [haggle, haggle]
        dice: [3, 3]
        expect: {says: d10}

  - name: поиск улик
    modules: [incidents]
    steps:
      - run: look_for_clues
        with: {who: milosh}
        answers: [neighbours]
        dice: [5]
        expect: {says: d10, state: {incident_progress: 0}}
      - run: look_for_clues
        with: {who: milosh}
        answers: [neighbours]
        dice: [4]
        expect: {state: {incident_progress: 1}}
      - run: look_for_clues
        with: {who: milosh}
        answers: [tracks]
        dice: [10]
        expect: {says: d10, state: {incident_progress: 3, milosh.level.fatigue: 1}}

  - name: отчаянные меры сходят с рук сразу за порогом
    modules: [desperate_measures]
    given:
      measures_in_hand: [
        strip_the_roof, doubtful_meat, rob_the_old_couple, sniper_crossing, kitchen_surgery,
        open_the_door,
      ]
      goran.level: {wounds: 3, hunger: 3}
    steps:
      - run: take_desperate_measure
        with: {measure: strip_the_roof, who: goran}
        dice: [5]
        expect: {says: d10, state: {goran.level.illness: 0}}
      - run: take_desperate_measure
        with: {measure: doubtful_meat, who: goran}
        answers: [[]]
        dice: [4]
        expect: {says: d10, state: {goran.level: {illness: 0, hunger: 1}}}
      - run: take_desperate_measure
        with: {measure: rob_the_old_couple, who: goran}
        dice: [8, 4]
        expect: {says: d10, state: {vesna.level.misery: 0, milosh.level.misery: 1}}
      - run: take_desperate_measure
        with: {measure: sniper_crossing, who: vesna}
        dice: [10]
        expect: {says: [d10, Выстрела не было], state: {vesna.level.wounds: 0}}
      - run: take_desperate_measure
        with: {measure: kitchen_surgery, who: vesna}
        dice: [4]
        expect: {says: d10, state: {goran.level.wounds: 1}}
      - run: take_desperate_measure
        with: {measure: open_the_door, who: vesna}
        draws: [base_character]
        answers: [Лука, 0]
        dice: [5]
        expect: {says: d10, state: {storage.raw_food: 3, Character.size: 4}}

  - name: "Крысы, 2: болеют при 1–5"
    modules: [sewers]
    given: {milosh.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [sewer_rats]
        dice: [6]
        expect: {says: d10, state: {milosh.level.illness: 0}}
      - run: enter_tunnel
        with: {number: 2}
        given: {sewer_tunnels.discards: []}
        draws: [sewer_rats]
        dice: [5]
        expect: {says: d10, state: {milosh.level.illness: 1}}

  - name: "Патруль, 3: растяжка ранит при 1–3"
    modules: [sewers]
    given: {milosh.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [army_patrol]
        dice: [4]
        expect: {says: d10, state: {milosh.level.wounds: 0}}
      - run: enter_tunnel
        with: {number: 3}
        given: {sewer_tunnels.discards: []}
        draws: [army_patrol]
        dice: [3]
        expect: {says: d10, state: {milosh.level.wounds: 2}}

  - name: "Тяжёлый воздух, 3: газ вспыхивает при 1–3"
    modules: [sewers]
    given: {milosh.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_tunnel
        with: {number: 3}
        draws: [foul_air]
        answers: [squeeze]
        dice: [4]
        expect: {says: d10, state: {milosh.level.wounds: 0}}
      - run: enter_tunnel
        with: {number: 3}
        given: {sewer_tunnels.discards: []}
        draws: [foul_air]
        answers: [squeeze]
        dice: [3]
        expect: {says: d10, state: {milosh.level.wounds: 1}}

  - name: "Стужа, 2: под одним лёд ломается при 1–2"
    modules: [sewers]
    given: {milosh.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_tunnel
        with: {number: 2}
        draws: [black_frost]
        dice: [3]
        expect: {says: d10, state: {milosh.level.illness: 0}}
      - run: enter_tunnel
        with: {number: 2}
        given: {sewer_tunnels.discards: []}
        draws: [black_frost]
        dice: [2]
        expect: {says: d10, state: {milosh.level.illness: 1}}

  - name: "Пункт гражданской обороны, C: маховик ранит при 1–4"
    modules: [sewers]
    given: {milosh.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_room
        with: {letter: C}
        draws: [civil_defence]
        answers: [yes]
        dice: [5]
        expect: {says: d10, state: {milosh.level.wounds: 0}}
      - run: enter_room
        with: {letter: C}
        given: {sewer_rooms.discards: []}
        draws: [civil_defence]
        answers: [yes]
        dice: [4]
        expect: {says: d10, state: {milosh.level.wounds: 2}}

  - name: "Чужой угол, A: совесть мучает при броске не выше эмпатии"
    modules: [sewers]
    given: {milosh.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [someones_home]
        answers: [yes]
        dice: [5]
        expect: {says: d10, state: {milosh.level.misery: 0}}
      - run: enter_room
        with: {letter: A}
        given: {sewer_rooms.discards: []}
        draws: [someones_home]
        answers: [yes]
        dice: [4]
        expect: {says: d10, state: {milosh.level.misery: 1}}

  - name: "Логово дезертиров, D: лаз простреливается при 1–5"
    modules: [sewers]
    given: {milosh.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_room
        with: {letter: D}
        draws: [deserters_den]
        answers: [yes]
        dice: [6]
        expect: {says: d10, state: {milosh.level.wounds: 0}}
      - run: enter_room
        with: {letter: D}
        given: {sewer_rooms.discards: []}
        draws: [deserters_den]
        answers: [yes]
        dice: [5]
        expect: {says: d10, state: {milosh.level.wounds: 2}}

  - name: "Тот, кто не дошёл, 4: слова находятся при броске не выше эмпатии"
    modules: [sewers]
    given: {milosh.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_tunnel
        with: {number: 4}
        draws: [fallen_walker]
        dice: [4]
        expect: {says: [d10, Слова находятся], state: {findings.bandages: 1}}

  - name: без шума команду слышат при 1–2, а каждая карта шума добавляет 3
    modules: [sewers]
    steps:
      - {run: team_is_heard, dice: [2], expect: {says: d10, value: true}}
      - {run: team_is_heard, dice: [3], expect: {value: false}}
      - {run: team_is_heard, given: {exploration_area: 1}, dice: [5], expect: {value: true}}
      - {run: team_is_heard, dice: [6], expect: {value: false}}
