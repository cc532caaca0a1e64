scenarios:
  - name: Зарядов, которых нет, не потратить
    given:
      gleb.juice: {tide: {method: прилив, amount: 1}}
    steps:
      - {run: spend_juice, with: {hero: vera}, expect: {reason: таких Зарядов нет}}
      - {run: spend_juice, with: {hero: vera, juice: tide}, expect: {reason: таких Зарядов нет}}

  - name: Заряд создаёт временный тег, каждый раз другой, а остаток сохраняется
    given:
      vera.juice: [{method: свет, amount: 3}]
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [create_tag, yes, блик, yes, create_tag, yes, блик, create_tag, yes, зарево, no, []]
        expect:
          says: уже есть
          state: {vera.story: [{name: блик, kind: temporary}], shared_tags: [{name: зарево}], vera.juice: [{amount: 1}]}

  - name: Заряд убирает тег истории, и метод снова свободен
    given:
      vera.juice: [{method: свет, amount: 1}]
      shared_tags: {dark: {name: темнота, kind: ongoing}}
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [burn_story, yes], expect: {state: {shared_tags: [], vera.juice: []}}}
      - {run: change_the_game, with: {hero: vera, method: свет, power: 0}, dice: [3, 4]}

  - name: тег силы сгорает на один приём
    given:
      vera.juice: [{method: свет, amount: 1}]
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [burn_power, yes, wrench], expect: {state: {wrench.stifled: true, wrench.burnt: false}}}
      - {run: take_the_risk, with: {hero: gleb, tags: [wrench]}, expect: {reason: он сожжён}}
      - {run: take_the_risk, with: {hero: gleb, power: 0}, dice: [5, 5], expect: {state: {wrench.stifled: false}}}

  - name: с продлением тег сгорает насовсем
    given:
      vera.juice: [{method: свет, amount: 2, grade: improved}]
      collector.story: {cane: {name: трость, kind: permanent}}
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [burn_power, yes, [prolong], cane], expect: {state: {cane.burnt: true, vera.juice: []}}}

  - name: Заряды делятся между целями, по уровню за Заряд
    given:
      vera.juice: [{method: свет, amount: 3}]
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [give_status, yes, collector, 2, ослеплён, bonds, give_status, yes, vera, зоркая, edge]
        expect:
          state:
            vera.juice: []
            collector.statuses: [{tier: 2, duration: temporary}]
            vera.statuses: [{tier: 1, duration: temporary}]

  - name: несогласный герой может защититься
    given:
      vera.juice: [{method: свет, amount: 2}]
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [give_status, yes, gleb, 2, ослеплён, bonds, no, yes, [], [], [], [], щурится]
        dice: [3, 4]
        expect: {state: {gleb.statuses: [{name: щурится, tier: 1, duration: temporary}]}}

  - name: Заряд от удара не годится для того же спектра на той же цели
    given:
      vera.juice: [{method: удар, amount: 1, barred_target: collector, barred_spectrum: harm}]
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [give_status, yes, collector, ожог], expect: {question: {options: [fear, sway, bonds, edge]}}}
      - {run: spend_juice, with: {hero: vera}, answers: [give_status, yes, collector, испуг, fear], expect: {state: {collector.statuses: [{tier: 1}]}}}

  - name: понижение стоит Заряд за уровень
    given:
      vera.juice: [{method: перевязка, amount: 3}]
      gleb.statuses: {cut: {name: рана, spectrum: harm, tier: 3, pips: 2}}
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [reduce_status, yes, 2, []], expect: {state: {cut.tier: 1, cut.pips: 0, vera.juice: [{amount: 1}]}}}

  - name: статус можно сбить до того, как он лёг
    given:
      vera.juice: {wall: {method: стена огня, amount: 3}}
    steps:
      - run: attack
        with: {foe: collector, victim: gleb, tier: 3, name: рана}
        answers: [harm, wall, yes, 2, no]
        expect: {state: {gleb.statuses: [{tier: 1}], wall.amount: 1}}
      - run: attack
        with: {foe: collector, victim: nina, tier: 1, name: ушиб}
        answers: [harm, wall, yes]
        expect: {state: {nina.statuses: [], vera.juice: []}}

  - name: каждое улучшение стоит Заряд
    given:
      vera.juice: [{method: дым, amount: 5, grade: improved}]
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [give_status, yes, [scale, prolong, hide], [collector, gleb], 2, кашляет, bonds, yes]
        expect:
          state:
            vera.juice: []  # 2 уровня и 3 улучшения
            collector.statuses: [{tier: 2, duration: ongoing, extras: [scale, prolong, hide]}]
            gleb.statuses: [{tier: 2}]

  - name: особое улучшение бывает только одно, и только у взрывных Зарядов
    given:
      vera.juice: [{method: дым, amount: 3, grade: explosive}]
      gleb.juice: [{method: вода, amount: 3, grade: improved}]
    steps:
      - {run: spend_juice, with: {hero: gleb}, answers: [create_tag, yes], expect: {question: {options: [scale, prolong, hide, other]}}}
      - run: spend_juice
        with: {hero: vera}
        answers: [give_status, yes, mass, [], [collector, gleb, nina, vera], 2, в дыму, bonds, [], yes, [], yes, [], []]
        expect: {state: {Status.size: 4, vera.juice: []}}

  - name: скрытый в Тумане продолжительный тег
    given:
      vera.juice: [{method: дым, amount: 3, grade: explosive}]
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [create_tag, yes, mist, [prolong], тайник, yes]
        expect: {state: {vera.story: [{kind: ongoing, extras: [mist, prolong]}]}}

  - name: постоянный эффект у героя один
    given:
      vera.juice:
        first: {method: перо, amount: 2, grade: explosive}
        second: {method: жар, amount: 2, grade: explosive}
        third: {method: свет, amount: 2, grade: explosive}
    steps:
      - run: spend_juice
        with: {hero: vera, juice: first}
        answers: [create_tag, yes, lasting, вечный огонёк, yes]
        expect: {state: {vera.story: [{kind: permanent}], vera.lasting_tags.size: 1}}
      - run: spend_juice
        with: {hero: vera, juice: second}
        answers: [give_status, yes, lasting, collector, клеймён, harm, []]
        expect: {state: {vera.story: [], collector.statuses: [{duration: permanent}]}}
      - run: spend_juice
        with: {hero: vera}
        answers: [create_tag, yes, lasting, оберег, yes]
        expect: {state: {collector.statuses: [], vera.story: [{name: оберег}]}}

  - name: постоянный статус понижают только особым улучшением, а шестой уровень — никак
    given:
      vera.juice: [{method: перо, amount: 3, grade: explosive}]
      nina.juice: [{method: нить, amount: 3, grade: improved}]
      gleb.statuses: {curse: {name: проклят, spectrum: sway, tier: 3, duration: permanent}}
      collector.statuses: [{name: прах, spectrum: harm, tier: 6}]
    steps:
      - {run: spend_juice, with: {hero: nina}, expect: {question: {options: [create_tag, burn_power, give_status, mark_object]}}}
      - {run: spend_juice, with: {hero: vera}, expect: {question: {options: [create_tag, burn_power, give_status, mark_object, reduce_permanent]}}}
      - {run: spend_juice, with: {hero: vera}, answers: [reduce_permanent, yes, [], 2], expect: {state: {curse.tier: 1, vera.juice: []}}}

  - name: отбитый постоянный статус не делает чужое проклятие эффектом героя
    given:
      vera.juice: [{method: перо, amount: 2, grade: explosive}]
      gleb.statuses: {curse: {name: проклят, spectrum: sway, tier: 1, duration: permanent}}
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [give_status, yes, lasting, gleb, клеймён, sway, no, yes, [], [], [], [], [], []]
        dice: [5, 5]
        expect: {state: {vera.lasting_statuses: [], curse.tier: 1, curse.extras: []}}

  - name: если метод занят, после броска можно назвать другой, а передышка не пропадает зря
    given:
      vera.juice: [{method: свет, amount: 1}]
    steps:
      - {run: downtime, with: {hero: vera}, answers: [prepare, свет], expect: {reason: ещё не потрачены}}
      - run: take_the_risk
        with: {hero: vera, power: 0, dynamite: true}
        dice: [6, 6]
        answers: [свет, yes, разбег]
        expect: {state: {vera.juice: [{method: свет, amount: 1}, {method: разбег, amount: 2}]}}

  - name: сбрасывая свой постоянный эффект, герой не снимает чужой, с которым тот сложился
    given:
      vera.juice: [{method: перо, amount: 4, grade: explosive}]
      collector.statuses: {curse: {name: проклят, spectrum: sway, tier: 2, pips: 1, duration: permanent}}
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [give_status, yes, lasting, [], collector, 1, клеймён, sway, []]
        expect: {state: {curse.tier: 3, curse.pips: 0}}
      - given: {vera.juice: [{method: жар, amount: 2, grade: explosive}]}
        run: spend_juice
        with: {hero: vera}
        answers: [create_tag, yes, lasting, оберег, yes]
        expect: {state: {curse.tier: 2, curse.pips: 1}}
