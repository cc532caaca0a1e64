brisk: yes
scenarios:
  - name: несколько очков разом дают статус повыше, и он идёт в Силу
    given: {vera.help.gleb: 3}
    steps:
      - {run: help, with: {helper: vera, hero: gleb}, answers: [2, прикрыт], expect: {state: {vera.help.gleb: 1, gleb.statuses: [{tier: 2, duration: temporary}]}}}
      - {run: take_the_risk, with: {hero: gleb, tags: []}, dice: [4, 4], expect: {outcome: strong, state: {gleb.statuses: []}}}

  - name: очко Помощи покупает тег истории, а остаток сохраняется
    given: {vera.help.gleb: 2}
    steps:
      - run: take_the_risk
        with: {hero: gleb, tags: []}
        answers: ["Кто-то вмешивается": [vera], points, create_tag, стремянка, is_own: no, [], [стремянка]]
        dice: [4, 5]
        expect: {outcome: strong, state: {vera.help.gleb: 1, Juice: []}}

  - name: от статуса за очко Вреда не защититься
    steps:
      - {run: spend_points, with: {helper: nina, hero: gleb}, expect: {reason: нет очков}}
      - run: spend_points
        with: {helper: nina}
        answers: [give_status, vera, сбита с толку]
        expect: {state: {nina.hurt.vera: 0, vera.statuses: [{tier: 1, duration: temporary, welcome: false}], Juice: []}}
