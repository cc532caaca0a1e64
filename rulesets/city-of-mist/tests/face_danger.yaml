scenarios:
  - name: при промахе статус ложится целиком, а Мастер приёма не получает
    steps:
      - run: face_danger
        with: {hero: vera, power: 0}
        answers: [3, рана, harm, yes]
        dice: [3, 3]
        expect: {outcome: miss, state: {vera.statuses: [{name: рана, tier: 3}], mc_moves: 0}}

  - name: на 7-9 статус на уровень ниже и под новым именем
    steps:
      - run: face_danger
        with: {hero: vera, tier: 3, name: рана, spectrum: harm, power: 0}
        answers: [yes, порез]
        dice: [3, 4]
        expect: {outcome: weak, state: {vera.statuses: [{name: порез, tier: 2, spectrum: harm}]}}

  - name: на 7-9 от статуса первого уровня не остаётся ничего
    steps:
      - run: face_danger
        with: {hero: vera, tier: 1, name: ушиб, spectrum: harm, power: 0}
        answers: [yes]
        dice: [3, 4]
        expect: {state: {vera.statuses: []}}

  - name: на 10+ статуса нет
    steps:
      - run: face_danger
        with: {hero: vera, tier: 4, name: рана, spectrum: harm, power: 0}
        answers: [yes]
        dice: [5, 5]
        expect: {outcome: strong, state: {vera.statuses: []}}

  - name: на 12+ статус отражается с тем же уровнем
    steps:
      - run: face_danger
        with: {hero: vera, tier: 4, name: рана, spectrum: harm, power: 0, dynamite: true}
        answers: [yes, reflect, collector, рикошет, harm]
        dice: [6, 6]
        expect: {state: {vera.statuses: [], collector.statuses: [{name: рикошет, tier: 4}]}}

  - name: на 12+ оборона крепнет
    steps:
      - run: face_danger
        with: {hero: vera, tier: 4, name: рана, spectrum: harm, power: 0, dynamite: true}
        answers: [yes, bolster, начеку, edge]
        dice: [6, 6]
        expect: {state: {vera.statuses: [{name: начеку, tier: 1, duration: ongoing}]}}

  - name: без подходящей защиты приём не сделать
    steps:
      - {run: face_danger, with: {hero: vera, tier: 2, name: рана, spectrum: harm}, answers: [no], expect: {says: Защититься нельзя, state: {vera.statuses: [{name: рана, tier: 2}]}}}

  - name: после промаха Мастер может не дать защититься
    steps:
      - {run: take_the_risk, with: {hero: vera, power: 0}, dice: [1, 1]}
      - {run: face_danger, with: {hero: vera, tier: 2, name: рана, spectrum: harm}, answers: [no], expect: {says: Защититься нельзя, state: {vera.statuses: [{name: рана, tier: 2}]}}}
      - {run: face_danger, with: {hero: vera, tier: 2, name: рана, spectrum: harm, power: 0}, answers: [yes, yes], dice: [5, 5]}

  - name: отражённый статус заменяет тот, что дал сам удар
    given: {vera.dynamite: [face_danger]}
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 3}
        dice: [2, 2, 6, 6]
        answers: [hold_attention, ожог, harm, 2, ушиб, harm, yes, [], [], [], [], [], reflect, отдача, harm]
        expect: {state: {vera.statuses: [], collector.statuses: [{name: отдача, tier: 2, pips: 0}]}}

  - name: отражённый статус складывается только с тем, что было до удара
    given:
      vera.dynamite: [face_danger]
      collector.statuses: [{name: рана, spectrum: harm, tier: 2, pips: 1}]
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 3}
        dice: [2, 2, 6, 6]
        answers: [hold_attention, ожог, harm, 1, ушиб, harm, yes, [], [], [], [], [], reflect, отдача, harm]
        expect: {state: {collector.statuses: [{name: рана, tier: 3, pips: 0}]}}  # (2, 1) + 1
