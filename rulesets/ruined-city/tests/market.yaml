modules: [farmers]

scenarios:
  - name: на рынок заходят один раз и только после вылазки
    steps:
      - {run: visit_market, expect: {reason: после обычной ночной вылазки}}
      - given: {going_on: [vesna]}
        run: visit_market
        draws: [onion_string, salt_pork, hot_soup]
        answers: [leave]
        expect: {state: {stall: [], patience: 0, goods.discards.size: 3}}
      - {run: visit_market, expect: {reason: один раз}}

  - name: без листа рынка торгуют за столом
    given:
      going_on: [vesna]
      vesna.whereabouts: away_until_dawn
      market_sheets.removed: [barter_sheet]
    steps:
      - run: visit_market
        answers: [tokens, vegetable, 2, done]
        expect: {state: {findings.vegetable: 2}}

  - name: удачный торг снижает цену, а неудачный стоит двойного терпения
    given: {going_on: [vesna], findings: {coffee: 1, books: 1, water: 5}}
    steps:
      - run: visit_market
        draws: [salt_pork, old_shotgun, village_vet]
        dice: [7, 8]
        answers: [haggle, buy, salt_pork, coffee, haggle]
        expect: {state: {findings: {coffee: 0, books: 0, water: 5, raw_food: 3}}}

  - name: удачная кража мучает отзывчивых
    given: {going_on: [vesna, goran]}
    steps:
      - run: visit_market
        draws: [salt_pork, old_shotgun, village_vet]
        dice: [6]
        answers: [steal, salt_pork]
        expect: {state: {findings.raw_food: 3, vesna.level.misery: 1, goran.level.misery: 0}}

  - name: чем дольше ходишь по рядам, тем больше бандитов, а пойманный вор теряет всё
    given: {going_on: [goran], findings.wood: 1}
    steps:
      - run: visit_market
        draws: [salt_pork, old_shotgun, village_vet, honey_jar, aid_tins]
        dice: [7]
        answers: [browse, steal, aid_tins, done, no]
        expect: {says: "Противников: 2", state: {findings: {wood: 0, canned_food: 0}}}

  - name: с рынка можно не вернуться
    given: {going_on: [goran], goran.whereabouts: away_until_dawn, findings.wood: 1}
    steps:
      - run: visit_market
        draws: [salt_pork, old_shotgun, village_vet]
        dice: [5]
        answers: [steal, salt_pork, loss, done]
        expect: {state: {Character: [vesna, milosh], findings.wood: 0}}

  - name: ценность жетонов
    steps:
      - {run: worth, with: {token: water}, expect: {value: 0}}
      - {run: worth, with: {token: wood}, expect: {value: 1}}
      - {run: worth, with: {token: knife}, expect: {value: 2}}
      - {run: worth, with: {token: coffee}, expect: {value: 3}}
      - {run: worth, with: {token: jewelry}, expect: {value: 5}}

  - name: товары, которые уносят с собой
    steps:
      - run: hand_over
        with: {item: potato_sack, team: [goran]}
        expect: {state: {findings.vegetable: 5, goran.level.fatigue: 1}}
      - run: hand_over
        with: {item: onion_string, team: [goran]}
        expect: {state: {findings.vegetable: 7}}
      - run: hand_over
        with: {item: cheap_meat, team: [goran]}
        dice: [5]
        expect: {state: {findings.raw_food: 1}}
      - run: hand_over
        with: {item: cheap_meat, team: [goran]}
        dice: [6]
        expect: {state: {findings.raw_food: 4}}
      - run: hand_over
        with: {item: aid_tins, team: [vesna, goran]}
        expect: {state: {findings.canned_food: 3, vesna.level.misery: 1, goran.level.misery: 0}}
      - run: hand_over
        with: {item: well_water, team: [vesna, goran]}
        expect: {state: {findings.water: 4}}
      - run: hand_over
        with: {item: plum_brandy, team: [goran]}
        answers: [no]
        expect: {state: {findings.alcohol: 1}}
      - run: hand_over
        with: {item: saltpetre, team: [goran]}
        expect: {state: {findings.chemicals: 2}}

  - name: товары, которые действуют на месте
    given: {goran.level: {hunger: 2, misery: 3, wounds: 3, illness: 2}}
    steps:
      - run: hand_over
        with: {item: hot_soup, team: [goran]}
        expect: {state: {goran.level.hunger: 1}}
      - run: hand_over
        with: {item: honey_jar, team: [goran]}
        expect: {state: {goran.level: {misery: 2, illness: 1}}}
      - run: hand_over
        with: {item: plum_brandy, team: [goran]}
        answers: [yes]
        expect: {state: {goran.level: {misery: 1, fatigue: 1}}}
      - run: hand_over
        with: {item: village_vet, team: [goran]}
        dice: [2]
        expect: {state: {goran.level: {wounds: 1, illness: 2}}}
      - run: hand_over
        with: {item: cart_ride, team: [goran]}
        expect: {state: {goran.level.fatigue: 0, findings.wood: 2}}

  - name: слово старосты продлевает торг, а двустволка его обрывает
    given: {going_on: [goran], findings.jewelry: 3}
    steps:
      - run: visit_market
        draws: [elders_word, old_shotgun, village_vet]
        dice: [10, 10]
        answers: [buy, elders_word, haggle, haggle, buy, old_shotgun]
        expect: {state: {findings: {jewelry: 0, firearm: 1, ammo: 2}}}

  - name: на прилавке видна цена каждого товара
    given: {going_on: [vesna]}
    steps:
      - run: visit_market
        draws: [
          potato_sack, onion_string, salt_pork, cheap_meat, aid_tins, well_water, hot_soup,
        ]
        answers: [browse, browse]
        expect:
          question: {text: Что делать}
          says:
            - "цена 4: 5 овощей"
            - "цена 2: 2 овоща"
            - "цена 6: 3 сырой еды."
            - "цена 3: 3 сырой еды, но"
            - "цена 5: 3 банки"
            - "цена 2: По 2 воды"
            - "цена 3: У всей команды"
      - run: visit_market
        draws: [
          honey_jar, plum_brandy, dried_herbs, saltpetre, village_vet, old_shotgun, cart_ride,
          elders_word, hot_soup,
        ]
        answers: [browse, browse, browse]
        expect:
          question: {text: Что делать}
          says:
            - "цена 5: У одного в команде болезнь"
            - "цена 4: Бутылка"
            - "цена 3: 2 жетона трав"
            - "цена 4: 2 реактива"
            - "цена 6: У одного в команде ранения"
            - "цена 9: Оружие"
            - "цена 3: Домой"
            - "цена 1: За вас"
          state: {farmer_figures: 2, bandit_figures: 3, patience: 1}
