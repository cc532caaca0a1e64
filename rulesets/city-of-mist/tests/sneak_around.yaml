scenarios:
  - name: на 7-9 Мастер может обойтись без осложнения
    steps:
      - {run: sneak_around, with: {hero: gleb, power: 0}, dice: [3, 4], answers: [[]], expect: {outcome: weak, state: {facts: []}}}

  - name: свидетель и чутьё
    steps:
      - {run: sneak_around, with: {hero: gleb, power: 0}, dice: [3, 4], answers: [witness, дворник]}
      - run: sneak_around
        with: {hero: gleb, power: 0}
        dice: [3, 4]
        answers: [sense, запах тины]
        expect: {state: {facts: ["Глеб Омутов: есть свидетель, дворник", "Глеб Омутов: цель уловила запах тины"]}}

  - name: оставленный тег сгорает, а исход считается за 10+
    steps:
      - run: sneak_around
        with: {hero: gleb, power: 0}
        dice: [3, 4]
        answers: [leave_behind, wrench, yes]
        expect: {outcome: strong, state: {wrench.burnt: true}}

  - name: оставить можно и не тег
    steps:
      - run: sneak_around
        with: {hero: gleb, power: 0}
        dice: [3, 4]
        answers: [leave_behind, [], кепка, yes]
        expect: {outcome: strong, state: {facts: ["Глеб Омутов оставляет след: кепка"]}}

  - name: кто ничего не оставил, тот раскрыт
    steps:
      - run: sneak_around
        with: {hero: gleb, power: 0}
        dice: [3, 4]
        answers: [leave_behind, wrench, no]
        expect: {outcome: weak, state: {wrench.burnt: false, facts: ["Глеб Омутов: обман раскрыт"]}}

  - name: промах, 10+ и 12+, которое держится всю сцену
    steps:
      - {run: sneak_around, with: {hero: gleb, power: 0}, dice: [3, 3], expect: {outcome: miss, state: {mc_moves: 1}}}
      - {run: sneak_around, with: {hero: gleb, power: 0}, dice: [6, 6], expect: {outcome: strong, state: {gleb.unseen: false}}}
      - {run: sneak_around, with: {hero: gleb, power: 0, dynamite: true}, dice: [6, 6], expect: {outcome: dynamite, state: {gleb.unseen: true}}}

  - name: после 12+ та же уловка удаётся без броска, а для новой нужен бросок
    steps:
      - {run: sneak_around, with: {hero: nina, power: 0}, dice: [6, 6]}
      - {run: sneak_around, with: {hero: nina}, answers: [yes], expect: {outcome: strong}}
      - {run: sneak_around, with: {hero: nina, power: 0}, answers: [no], dice: [1, 1], expect: {outcome: miss}}
