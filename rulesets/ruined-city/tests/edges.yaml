# Значения на самой границе правила и последствия, которые легко проглядеть.

scenarios:
  - name: в запас идёт любая еда, и 4 жетонов с 2 водами хватает ровно
    given: {storage: {raw_food: 1, canned_food: 2, vegetable: 1, water: 2}, vesna.level.misery: 2}
    steps:
      - run: end_chapter
        given: {objective: rainy_day_store}
        draws: [base_objective]
        expect: {state: {vesna.level: {misery: 1, fatigue: 0}}}
      - run: end_chapter
        given: {objective: rainy_day_store, storage.water: 1}
        draws: [base_objective]
        expect: {state: {vesna.level: {misery: 1, fatigue: 1}}}

  - name: эмпатии 5 уже довольно, чтобы мучила совесть
    modules: [farmers]
    given: {vesna.empathy: 5, objective: promise_to_neighbour}
    steps:
      - {run: end_chapter, draws: [base_objective], expect: {state: {vesna.level.misery: 1}}}
      - run: steal_goods
        with: {item: onion_string, team: [vesna, milosh]}
        dice: [10]
        expect: {state: {vesna.level.misery: 2, milosh.level.misery: 0}}

  - name: для разговора довольно двоих, и слушает не тот, кто говорит
    given: {goran.whereabouts: away_until_dusk}
    steps:
      - run: narrative_action
        draws: [long_talk]
        answers: [yes, vesna]
        expect: {state: {milosh.level.fatigue: 2, vesna.level.fatigue: 0}}

  - name: решившийся на мясо ест один раз
    modules: [desperate_measures]
    given: {measures_in_hand: [doubtful_meat]}
    steps:
      - run: take_desperate_measure
        with: {who: vesna}
        expect: {question: {options: [milosh, goran]}}

  - name: из пустой колоды неизвестности карт не берут
    steps:
      - run: explore
        with: {team: [vesna], redraw_impacts: false}
        expect: {question: {options: [done, impact, residents, changes]}}
      - run: reality_impact
        with: {team: [vesna], redraw: false}
        expect: {question: {text: Что изменилось}}
      - run: reality_impact
        with: {team: [vesna], redraw: false}
        given: {unknown_cards: 1}
        answers: [yes, done]
        expect: {state: {unknown_cards: 0}}

  - name: свидетелю хватает ровно 2 сырой еды
    modules: [incidents]
    given: {storage.raw_food: 2}
    steps:
      - run: look_for_clues
        with: {who: vesna}
        answers: [bribe]
        expect: {state: {storage.raw_food: 0, incident_progress: 1}}
      - run: look_for_clues
        with: {who: vesna}
        given: {storage.raw_food: 1}
        expect: {question: {options: [neighbours, tracks]}}

  - name: сценарий проигран, только когда не осталось никого
    modules: [incidents]
    given: {incident: epidemic}
    steps:
      - {run: lose_character, with: {who: goran}, expect: {says: выбывает, state: {incident: epidemic}}}
      - {run: lose_character, with: {who: milosh}, expect: {state: {incident: epidemic}}}
      - run: lose_character
        with: {who: vesna}
        expect: {says: [«Эпидемия» проигран, Партия проиграна], state: {incident: none}}

  - name: после действия в убежище партию заново не начать
    steps:
      - {run: shelter_action, with: {who: vesna}, answers: [done]}
      - {run: start_game, expect: {reason: уже идёт}}

  - name: после смены фазы партию заново не начать
    given: {phase: morning}
    steps:
      - {run: next_phase, expect: {says: Время дел}}
      - {run: start_game, expect: {reason: уже идёт}}

  - name: спуск тоже начинает партию, и каждый шаг называет свой номер или букву
    modules: [sewers]
    steps:
      - {run: go_down, answers: [[vesna], []], expect: {state: {started: true}}}
      - {run: enter_tunnel, with: {number: 1}, draws: [old_brickwork], expect: {says: Туннель 1}}
      - {run: enter_room, with: {letter: A}, draws: [under_school], expect: {says: Помещение A}}

  - name: в отчёте предлагают только то, что может случиться
    modules: [cat, emira]
    given: {has_cat: true, characters.pile: []}
    steps:
      - run: report_changes
        with: {team: [vesna]}
        expect: {question: {options: [done, condition, tokens, ability, loss, story, emira]}}
      - {run: report_changes, with: {team: []}, expect: {question: {options: [done, tokens]}}}

  - name: товары выкладывают и из сброса
    modules: [farmers]
    given: {going_on: [vesna], goods.pile: [onion_string]}
    steps:
      - run: visit_market
        draws: [onion_string, salt_pork, hot_soup]
        answers: [leave]
        expect: {says: [цена 2, цена 6, цена 3]}

  - name: слово старосты уводит одного бандита, но не последнего
    modules: [farmers]
    given: {going_on: [goran], findings.wood: 1}
    steps:
      - run: visit_market
        draws: [elders_word, old_shotgun, village_vet]
        dice: [5]
        answers: [buy, steal, old_shotgun]
        expect: {says: "Противников: 1", question: {text: Что изменилось}}
      - run: visit_market
        draws: [elders_word, old_shotgun, village_vet, salt_pork, hot_soup, aid_tins, honey_jar]
        dice: [7]
        answers: [browse, browse, buy, steal, old_shotgun]
        expect: {says: "Противников: 2", question: {text: Что изменилось}}

  - name: исправления принимают и наименьшее, и наибольшее число
    steps:
      - {run: correct, answers: [storage, raw_food, 0], expect: {state: {storage.raw_food: 0}}}
      - {run: correct, answers: [storage, water, 99], expect: {state: {storage.water: 99}}}
      - {run: correct, answers: [findings, wood, 99], expect: {state: {findings.wood: 99}}}
      - {run: correct, answers: [findings, wood, 0], expect: {state: {findings.wood: 0}}}
      - run: correct
        answers: [condition, vesna, fatigue, 4]
        expect: {state: {vesna.level.fatigue: 4}}
      - run: correct
        answers: [condition, vesna, fatigue, 0]
        expect: {state: {vesna.level.fatigue: 0}}
      - {run: correct, answers: [character, vesna, Нада, 10], expect: {state: {vesna.empathy: 10}}}
      - {run: correct, answers: [character, vesna, Нада, 0], expect: {state: {vesna.empathy: 0}}}
      - {run: correct, answers: [day, 999], expect: {state: {day: 999}}}
      - {run: correct, answers: [day, 1], expect: {state: {day: 1}}}
      - {run: correct, answers: [area, 30], expect: {state: {exploration_area: 30}}}
      - {run: correct, answers: [area, 0], expect: {state: {exploration_area: 0}}}

  - name: эмпатия новичка бывает от 0 до 10, а состояние в отчёте от 0 до 4
    steps:
      - run: add_character
        draws: [base_character]
        answers: [Лука, 0]
        expect: {state: {character_4: {empathy: 0, unable: false, whereabouts: at_home}}}
      - run: add_character
        draws: [base_character]
        answers: [Нада, 10]
        expect: {state: {character_5.empathy: 10}}
      - run: report_condition
        with: {who: vesna}
        answers: [fatigue, 4]
        expect: {state: {vesna.level.fatigue: 4}}
      - run: report_condition
        with: {who: vesna}
        answers: [fatigue, 0]
        expect: {state: {vesna.level.fatigue: 0}}

  - name: без карт исследования деревенские обмена не предлагают
    modules: [farmers]
    given: {unknown_cards: 0}
    steps:
      - run: explore
        with: {team: [vesna], redraw_impacts: false}
        draws: [villagers]
        dice: [1]
        answers: [residents]
        expect: {question: {text: Что было на вылазке}}

  - name: с командой идут те, кто там же, где она
    given: {vesna.whereabouts: away_until_dawn, milosh.whereabouts: away_until_dawn}
    steps:
      - {run: companions, with: {team: [vesna]}, expect: {value: [vesna, milosh]}}
      - run: companions
        with: {team: [vesna]}
        given: {milosh.whereabouts: away_until_dusk}
        expect: {value: [vesna]}

  - name: кто присоединился посреди отчёта, о том можно отчитаться сразу
    modules: [emira]
    steps:
      - run: report_changes
        with: {team: [vesna]}
        draws: [base_character]
        answers: [newcomer, Лука, 3, ability]
        expect: {question: {options: [vesna, character_4]}}
      - run: report_changes
        with: {team: [vesna]}
        answers: [emira, 6, ability]
        expect: {question: {options: [vesna, character_4]}}

  - name: конец сценария обнуляет и улики, и время
    modules: [incidents]
    given: {incident: epidemic, incident_progress: 2, incident_clock: 2}
    steps:
      - run: declare_incident
        with: {won: false}
        expect: {state: {incident_progress: 0, incident_clock: 0}}

  - name: сборщиков дани трое, и фигурки после боя и после рынка убирают
    modules: [farmers]
    steps:
      - run: next_phase
        given: {phase: scavenging}
        draws: [tribute_collectors]
        answers: [no]
        expect: {says: [Трое с ножами, "Противников: 3"], question: {text: Что изменилось}}
      - run: visit_market
        given: {going_on: [vesna]}
        draws: [onion_string, salt_pork, hot_soup]
        answers: [leave]
        expect: {state: {farmer_figures: 0, bandit_figures: 0}}

  - name: команда теряет жетоны из стопки находок, сколько бы ни было на складе
    given: {findings.wood: 2}
    steps:
      - run: report_tokens
        with: {outside: true}
        answers: [wood, -2]
        expect: {state: {findings.wood: 0}}
      - run: report_tokens
        with: {outside: false}
        answers: [raw_food, -3]
        expect: {state: {storage.raw_food: 0}}

  - name: после вылазки колода неизвестности пуста
    steps:
      - run: scavenge
        with: {team: [vesna], location: near, cards: 30}
        answers: [done, []]
        expect: {says: ["Рядом, карт: 30", выбор находок], state: {unknown_cards: 0}}
      - {run: usual_exploration_cards, with: {location: far}, answers: [30], expect: {value: 30}}
      - {run: usual_exploration_cards, with: {location: far}, answers: [0], expect: {value: 0}}

  - name: за долги встречного забирают ровно 3 жетона
    modules: [desperate_measures]
    given: {measures_in_hand: [open_the_door], storage.raw_food: 5}
    steps:
      - run: take_desperate_measure
        with: {who: vesna}
        draws: [base_character]
        answers: [Лука, 3]
        dice: [1]
        expect: {state: {storage.raw_food: 2}}

  - name: ушедшую кошку ждут завтра
    modules: [cat]
    given: {has_cat: true}
    steps:
      - {run: call_cat, dice: [4], expect: {says: До завтра, state: {storage.raw_food: 3}}}

  - name: в день без спуска жетоны канализации на закате не трогают
    modules: [sewers]
    given: {sewer_tiles.removed: [manhole]}
    steps:
      - {run: next_phase, answers: [[], done], expect: {state: {phase: dusk}}}

  - name: в базовых колодах лежат безымянные карты и три наши
    steps:
      - run: present
        expect:
          state:
            characters.pile.size: 9  # из 12 трое уже в убежище
            events.pile.size: 12
            night_raids.pile.size: 12
            residents.pile.size: 12
            objectives.pile.size: 8
            narrative_actions.pile.size: 7

  - name: каждый жетон на рынке ценят по его разряду
    modules: [farmers]
    steps:
      - {run: worth, with: {token: raw_food}, expect: {value: 0}}
      - {run: worth, with: {token: vegetable}, expect: {value: 0}}
      - {run: worth, with: {token: medicine}, expect: {value: 5}}
      - {run: worth, with: {token: firearm}, expect: {value: 5}}
      - {run: worth, with: {token: alcohol}, expect: {value: 3}}
      - {run: worth, with: {token: bandages}, expect: {value: 3}}
      - {run: worth, with: {token: hatchet}, expect: {value: 3}}
      - {run: worth, with: {token: shovel}, expect: {value: 3}}
      - {run: worth, with: {token: canned_food}, expect: {value: 2}}
      - {run: worth, with: {token: parts}, expect: {value: 2}}
      - {run: worth, with: {token: chemicals}, expect: {value: 2}}
      - {run: worth, with: {token: cigarettes}, expect: {value: 2}}
      - {run: worth, with: {token: ammo}, expect: {value: 2}}
      - {run: worth, with: {token: lockpick}, expect: {value: 2}}

  - name: когда никого не осталось, играть нельзя
    modules: [cat, emira, incidents, sewers]
    steps:
      - {run: lose_character, with: {who: vesna}}
      - {run: lose_character, with: {who: milosh}}
      - {run: lose_character, with: {who: goran}}
      - {run: start_game, expect: {reason: никого не осталось}}
      - {run: next_phase, expect: {reason: никого не осталось}}
      - {run: go_down, expect: {reason: никого не осталось}}
      - {run: end_chapter, expect: {reason: никого не осталось}}
      - {run: narrative_action, expect: {reason: никого не осталось}}
      - {run: adopt_cat, expect: {reason: никого не осталось}}
      - {run: call_cat, expect: {reason: никого не осталось}}
      - {run: meet_emira, expect: {reason: никого не осталось}}
      - {run: start_incident, with: {which: epidemic}, expect: {reason: никого не осталось}}
      - {run: play_story, with: {book: war_diary, number: 1}, expect: {reason: никого не осталось}}

  - name: скидка действует на одну покупку, а следующая идёт по своей цене
    modules: [farmers]
    given: {going_on: [vesna], findings.wood: 4}
    steps:
      - run: visit_market
        draws: [onion_string, hot_soup, old_shotgun]
        dice: [1]
        answers: [haggle, buy, onion_string, buy, leave]
        expect: {state: {findings: {wood: 1, vegetable: 2}}}

  - name: в бытовке метро выбирают между лопатой и топором
    modules: [sewers]
    given: {vesna.whereabouts: in_sewers, trip_stage: choosing_way}
    steps:
      - run: enter_room
        with: {letter: A}
        draws: [metro_works]
        expect: {question: {options: [shovel, hatchet]}}
