modules: [sheet_readings]

scenarios:
  - name: точный удар даёт +1 и многим целям
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2}
        dice: [4, 4]
        answers: [[cover, better], [gleb, nina], ожог, harm, no, no]
        expect: {state: {collector.statuses: [{tier: 3}], gleb.statuses: [{tier: 3}], nina.statuses: [{tier: 3}]}}

  - name: отвечать на удар необязательно, а ответ героя равен его Силе
    steps:
      - run: go_toe_to_toe
        with: {hero: gleb, target: collector, goal: пройти, resistance: не пускает, power: 0}
        dice: [3, 4]
        answers: [reach_goal, no]
        expect: {state: {gleb.statuses: []}}
      - run: go_toe_to_toe
        with: {hero: gleb, target: vera, goal: пройти, resistance: не пускает, power: 0}
        dice: [3, 4]
        answers: [reach_goal, yes, [flare, ember, stern], [], [], ослеплён, bonds, no]
        expect: {state: {gleb.statuses: [{tier: 3}]}}

  - name: осложнение расследования выбирает тот, кого спрашивают
    steps:
      - {run: investigate, with: {hero: vera, method: а, source: б, power: 0}, dice: [3, 4], answers: [gleb], expect: {question: {by: gleb}}}
      - {run: investigate, with: {hero: vera, method: а, source: б, power: 0}, dice: [3, 4], answers: [[]], expect: {question: {by: mc}}}

  - name: оставленная вещь только спасает от разоблачения
    steps:
      - {run: fewest_slips, expect: {value: 1}}
      - run: sneak_around
        with: {hero: gleb, power: 0}
        dice: [3, 4]
        answers: [leave_behind, wrench, yes]
        expect: {outcome: weak, state: {facts: ["Глеб Омутов оставляет след: разводной ключ"]}}

  - name: Заряд сжигает тег силы сразу
    given:
      vera.juice: [{method: свет, amount: 1}]
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [burn_power, yes, wrench], expect: {state: {wrench.burnt: true}}}
