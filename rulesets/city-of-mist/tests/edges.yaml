# Значения на самой границе правила и последствия, которые легко проглядеть.

scenarios:
  - name: ровно 7 уже попадание, и при Силе 0 эффект поднимается до 1
    steps:
      - run: change_the_game
        with: {hero: vera, method: свет, power: 0}
        dice: [3, 4]
        expect: {says: не меньше 1, state: {vera.juice: [{amount: 1}], vera.missed: false}}

  - name: в броске+Логос ровно 7 тоже не промах
    given: {vera.spares: [gleb]}
    steps:
      - {run: logos_roll, with: {hero: vera}, dice: [2, 3], expect: {says: 2d6, outcome: weak, state: {vera.missed: false, vera.spares: []}}}
      - {run: logos_roll, with: {hero: vera}, dice: [2, 2], expect: {outcome: miss, state: {vera.missed: true}}}

  - name: и сильное, и взрывное попадание не вызывают подозрений
    steps:
      - {run: sneak_around, with: {hero: nina, power: 0}, dice: [5, 5], expect: {says: ничего не заподозрил, state: {nina.unseen: false}}}
      - {run: sneak_around, with: {hero: nina, power: 0}, dice: [6, 6], expect: {says: ничего не заподозрил, state: {nina.unseen: true}}}

  - name: трюк удаётся при любом попадании, а защита от 10+ снимает статус целиком
    steps:
      - {run: take_the_risk, with: {hero: vera, power: 0}, dice: [5, 5], expect: {says: Трюк удаётся}}
      - {run: take_the_risk, with: {hero: vera, power: 0, dynamite: true}, dice: [6, 6], answers: [разбег], expect: {says: Трюк удаётся}}
      - {run: face_danger, with: {hero: gleb, tier: 1, name: ушиб, spectrum: harm, allowed: true, power: 0}, dice: [5, 5], answers: [[]], expect: {says: не получает статуса}}
      - {run: face_danger, with: {hero: gleb, tier: 1, name: ушиб, spectrum: harm, allowed: true, power: 0, dynamite: true}, dice: [6, 6], answers: [[]], expect: {says: не получает статуса, question: {options: [reflect, bolster]}}}

  - name: Сила ответа считается как всякая другая, и временные теги на него уходят
    given:
      gleb.story: {pipe: {name: обрезок трубы, kind: temporary}}
      shared_tags: {ice: {name: гололёд, kind: temporary}}
      gleb.statuses: {rage: {name: в ярости, spectrum: edge, tier: 2}}
    steps:
      - run: counter_power
        with: {foe: gleb, hero: vera}
        answers: [[wrench, current, pipe], [ice], [], [rage]]
        expect: {says: считает свою Силу, value: 4, state: {gleb.story: [], shared_tags: []}}  # 3 − 1 + 2

  - name: в ответе не называют слабость, уже учтённую в связанном приёме
    steps:
      - {run: take_the_risk, with: {hero: gleb, tags: [wrench, current]}, answers: [[dry], []], dice: [5, 5]}
      - {run: counter_power, with: {foe: gleb, hero: vera}, answers: [[attempt_1], []], expect: {question: {options: [bargain, gruff, paperwork]}}}

  - name: в защите от ответа не называют слабость, учтённую в самом ударе
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, tags: [flare, ember]}
        dice: [3, 3]
        answers: [[glow], [], hold_attention, ожог, harm, 2, ушиб, harm, yes, []]
        expect: {question: {by: mc, options: [cough, worry, paperwork]}}

  - name: после хода возвращаются и свои, и общие теги, сожжённые на один приём
    given:
      collector.story: {cane: {name: трость, kind: permanent, stifled: true}}
      shared_tags: {fog: {name: туман, kind: permanent, stifled: true}}
    steps:
      - {run: attack, with: {victim: gleb, tier: 1, name: ушиб}, answers: [harm, no], expect: {state: {cane.stifled: false, fog.stifled: false}}}

  - name: за несозданный тег возвращаются и Заряды, ушедшие на улучшения
    given:
      vera.juice: [{method: свет, amount: 3, grade: improved}]
      shared_tags: [{name: блик, kind: ongoing}]
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [create_tag, yes, [prolong], блик, []], expect: {state: {vera.juice: [{amount: 3}]}}}

  - name: о закрытом спектре предупреждают
    given:
      vera.juice: [{method: удар, amount: 1, barred_target: collector, barred_spectrum: harm}]
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [give_status, yes, collector, испуг, fear], expect: {says: спектр «Раны»}}

  - name: шестой уровень не снимают ни отдых, ни отказ от постоянного эффекта
    given:
      vera.statuses: {ash: {name: прах, spectrum: harm, tier: 6}, dread: {name: ужас, spectrum: fear, tier: 5}}
      collector.statuses: {stone: {name: окаменел, spectrum: bonds, tier: 6, duration: permanent}}
      vera.lasting_statuses: [stone]
    steps:
      - {run: healable, with: {hero: vera}, expect: {value: [dread]}}
      - {run: give_up_lasting, with: {hero: vera}, expect: {state: {collector.statuses: [stone], vera.lasting_statuses: []}}}

  - name: новая сцена снимает промах, план и прикрытие
    given: {vera.missed: true, vera.plan: [convince], collector.spares: [vera]}
    steps:
      - {run: start_scene, expect: {state: {vera.missed: false, vera.plan: [], collector.spares: []}}}

  - name: новая тема начинается с чистого листа
    given: {firebird: {attention: 2, strain: 2, improvements: 1, notes: [о пере]}}
    steps:
      - run: mark_strain
        with: {theme: firebird}
        answers: [Часовщик, logos, Всему свой срок., лупа, точность, тонкие пальцы, педант]
        expect:
          says: уходит
          state:
            firebird: {name: Часовщик, kind: logos, motto: Всему свой срок., attention: 0, strain: 0, improvements: 0, notes: [], dynamite: []}
            firebird.tags: [{kind: power}, {kind: power}, {kind: power}, {kind: weakness}]

  - name: исправленный тег больше не сожжён и на один приём
    given: {flare.stifled: true}
    steps:
      - {run: correct_tag, with: {tag: flare}, answers: [no, вспышка, no], expect: {state: {flare.stifled: false}}}

  - name: слабость, названную для броска, Заряды уже не уберут
    given:
      shared_tags: {ice: {name: гололёд, kind: ongoing}}
      gleb.juice: [{method: вода, amount: 1}]
    steps:
      - run: power_roll
        with: {hero: vera}
        answers: [[], [ice], gleb, juice]
        expect: {question: {options: [create_tag, burn_power, give_status, mark_object]}}

  - name: Заряды дают временный статус до шестого уровня, а постоянный — до пятого
    given:
      vera.juice: [{method: свет, amount: 6}]
      gleb.juice: [{method: омут, amount: 6, grade: explosive}]
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [give_status, yes, collector, 6, ослеп, bonds, []], expect: {says: назад дороги нет, state: {collector.statuses: [{tier: 6}]}}}
      - {run: spend_juice, with: {hero: gleb}, answers: [give_status, yes, lasting, [], collector, 5, проклят, sway, yes], expect: {says: выбывает из действия, state: {gleb.lasting_statuses: [{tier: 5}]}}}

  - name: тег, созданный перед броском, может и помешать
    given: {gleb.juice: [{method: вода, amount: 1}]}
    steps:
      - run: power_roll
        with: {hero: vera}
        answers: [[], [], gleb, juice, create_tag, yes, лужа, no, [], [], [лужа]]
        dice: [3, 4]
        expect: {outcome: miss, state: {shared_tags: []}}

  - name: журнал помнит и уступку на 12+, и осечку силы
    steps:
      - run: convince
        with: {hero: vera, target: collector, demand: уйти, threat: ужас, power: 0, dynamite: true}
        dice: [6, 6]
        answers: [give_in, в долгу, sway]
        expect: {state: {facts: ["Взыскатель соглашается: уйти"]}}
      - run: stop_holding_back
        with: {hero: vera, feat: сжечь архив, stakes: significant}
        given: {facts: []}
        dice: [1, 1]
        answers: [yes, sister, misfire]
        expect: {state: {facts: ["Вера Сажина: сила сработала не так, как задумано"], stern.burnt: true, worry.burnt: false, sister.strain: 1}}

  - name: ушедший персонаж уносит теги, Заряды, Улики и память о своих бросках
    given:
      vera.story: [{name: топор, kind: ongoing}]
      vera.juice: [{method: свет, amount: 1}]
      vera.clues: [{method: осмотр, source: склад, amount: 1}]
    steps:
      - {run: take_the_risk, with: {hero: vera, tags: [flare, ember]}, answers: [[], []], dice: [5, 5]}
      - {run: remove_character, with: {who: vera}, expect: {state: {Juice: [], Clues: [], Attempt: [], Tag.size: 19}}}  # 3 у команды, 8 у Глеба, 8 у Нины

  - name: новый план заменяет прежний
    given: {nina.plan: [convince]}
    steps:
      - {run: make_plan, with: {hero: nina}, answers: [investigate, []], expect: {state: {nina.plan: [investigate], nina.dynamite: [sneak_around]}}}

  - name: защита связана с ударом и тогда, когда герой в центре внимания
    given: {spotlight: vera}
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, tags: [flare, ember]}
        dice: [3, 3]
        answers: [[], [], hold_attention, ожог, harm, 2, ушиб, harm, yes]
        expect: {question: {options: [ashes, badge, stern, ledger, van]}}

  - name: статус повыше заменяет прежний вместе с названием, а отмена возвращает всё как было
    given: {collector.statuses: {cut: {name: порез, spectrum: harm, tier: 2, pips: 1}}}
    steps:
      - {run: inflict, with: {target: collector, tier: 3, name: рана, spectrum: harm}, expect: {state: {cut: {name: рана, tier: 3, pips: 0}}}}
      - {run: take_back, with: {status: cut}, expect: {state: {cut: {name: порез, tier: 2, pips: 1}}}}

  - name: понижение не теряется, если последнее наложение потом отменят
    given: {collector.statuses: {cut: {name: порез, spectrum: harm, tier: 3, pips: 2}}}
    steps:
      - {run: inflict, with: {target: collector, tier: 4, name: рана, spectrum: harm}}
      - {run: reduce, with: {status: cut, tiers: 1}}
      - {run: take_back, with: {status: cut}, expect: {state: {cut: {tier: 2, pips: 0}}}}

  - name: очки Помощи и Вреда дают временный статус, а страшная цена — постоянный
    steps:
      - {run: help, with: {helper: vera, hero: gleb}, answers: [бодр, edge], expect: {state: {gleb.statuses: [{tier: 1, duration: temporary}]}}}
      - {run: hurt, with: {helper: nina, hero: vera}, answers: [сбита, fear], expect: {state: {vera.statuses: [{tier: 1, duration: temporary}]}}}
      - run: stop_holding_back
        with: {hero: nina, feat: вывести всех, stakes: ultimate}
        dice: [3, 3]
        answers: [yes, сгинула, harm]
        expect: {state: {nina.statuses: [{tier: 6, duration: permanent}]}}

  - name: из действия выводит пятый уровень, но не четвёртый
    given: {vera.statuses: {cut: {name: рана, spectrum: harm, tier: 4}}}
    steps:
      - {run: out_of_action, with: {who: vera}, expect: {value: false}}
      - {run: out_of_action, with: {who: vera}, given: {cut.tier: 5}, expect: {value: true}}

  - name: игра объясняет, что происходит
    given:
      collector.statuses: {blind: {name: ослеплён, spectrum: bonds, tier: 5}}
      vera.clues: [{method: осмотр, source: склад, amount: 1, murky: true}]
      nina.unseen: true
    steps:
      - {run: weigh_statuses, with: {hero: vera, target: collector}, answers: [[], []], expect: {asks: {helpful: {range: 0..1}}, value: 0}}
      - {run: hit_with_all_youve_got, with: {hero: vera, target: collector, power: 1}, dice: [3, 3], answers: [hold_attention, ожог, harm], expect: {says: [решает Мастер, ответа нет]}}
      - {run: spend_clue, with: {hero: vera, question: "Кто?"}, answers: [[], no], expect: {says: [полуправда, Улика остаётся]}}
      - {run: sneak_around, with: {hero: nina}, answers: [yes], expect: {says: бросать не нужно}}
      - {run: power_roll, with: {hero: gleb, burning: wrench, power: 3}, expect: {says: вместо кубиков считается 7}}
      - {run: change_the_game, with: {hero: gleb, method: вода, power: 1}, dice: [5, 4], expect: {says: Зарядов не меньше 2}}
      - {run: gain_juice, with: {hero: gleb, amount: 1, method: вода}, answers: [no], expect: {says: ещё не потрачены}}

  - name: статус цели может и помешать
    given: {collector.statuses: {ready: {name: настороже, spectrum: edge, tier: 2}}}
    steps:
      - {run: weigh_statuses, with: {hero: vera, target: collector}, answers: [[], [ready]], expect: {value: -2}}

  - name: чужие Улики и улучшения не потратить, а Зарядов может не быть ни у кого
    given: {gleb.clues: [{method: слух, source: водосток, amount: 1}], plumber.improvements: 1}
    steps:
      - {run: spend_clue, with: {hero: vera}, expect: {reason: Таких Улик нет}}
      - {run: improve_theme, with: {hero: vera}, expect: {reason: Нет улучшений}}
      - {run: spend_juice, expect: {reason: У команды таких Зарядов нет}}
