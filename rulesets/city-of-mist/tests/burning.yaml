scenarios:
  - name: сожжённый ради попадания тег даёт 7 + 3 без кубиков и без других тегов
    steps:
      - run: investigate
        with: {hero: vera, method: осмотр, source: склад}
        answers: [[ashes], yes, yes, []]
        expect: {outcome: strong, state: {ashes.burnt: true, vera.clues: [{amount: 3}]}}
      - {run: take_the_risk, with: {hero: vera, burning: ashes}, expect: {reason: уже сожжён}}

  - name: статусы при этом считаются
    given:
      vera.statuses: {hurt: {name: ранена, spectrum: harm, tier: 2}}
    steps:
      - run: power_roll
        with: {hero: vera, burning: flare}
        answers: [yes, [], [], [hurt]]
        expect: {outcome: weak, says: "Сила: 3 + статусы -2 = 1"}

  - name: временный тег не сжечь, продолжительный исчезает, постоянный остаётся сожжённым
    given:
      vera.story:
        torch: {name: факел, kind: temporary}
        axe: {name: топор, kind: ongoing}
        ring: {name: кольцо, kind: permanent}
    steps:
      - {run: power_roll, with: {hero: vera, burning: torch}, expect: {reason: он временный}}
      - {run: power_roll, with: {hero: vera, burning: axe}, answers: [yes, []], expect: {state: {vera.story: [torch, ring]}}}
      - {run: power_roll, with: {hero: vera, burning: ring}, answers: [yes, []], expect: {state: {ring.burnt: true}}}
      - {run: downtime, with: {hero: vera}, answers: [recover, no], expect: {state: {ring.burnt: false}}}

  - name: рядом с сжигаемым тегом других не называют
    steps:
      - {run: power_roll, with: {hero: vera, burning: flare, tags: [ember]}, expect: {reason: другие теги не считаются}}

  - name: общий постоянный тег возвращается в передышке
    given:
      shared_tags: {lamp: {name: вечный фонарь, kind: permanent}}
    steps:
      - {run: power_roll, with: {hero: vera, burning: lamp}, answers: [yes, []], expect: {state: {lamp.burnt: true}}}
      - {run: downtime, with: {hero: gleb}, answers: [recover, no], expect: {state: {lamp.burnt: false}}}
