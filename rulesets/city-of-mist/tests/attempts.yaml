scenarios:
  - name: приём с теми же тегами не повторить, пока обстоятельства не изменятся
    steps:
      - {run: take_the_risk, with: {hero: nina, tags: [yards, nimble]}, answers: [[], []], dice: [1, 1]}
      - {run: take_the_risk, with: {hero: nina, tags: [nimble, yards]}, answers: [[]], expect: {reason: уже был}}
      - {run: take_the_risk, with: {hero: nina, tags: [yards, knots]}, answers: [[], [], []], dice: [5, 5]}
      - {run: sneak_around, with: {hero: nina, tags: [yards, nimble]}, answers: [[], [], []], dice: [4, 4]}
      - {run: things_change}
      - {run: take_the_risk, with: {hero: nina, tags: [yards, nimble]}, answers: [[], [], []], dice: [4, 4], expect: {outcome: strong}}

  - name: защищаться теми же тегами можно сколько угодно
    steps:
      - run: face_danger
        with: {hero: nina, tier: 2, name: ушиб, spectrum: harm, allowed: true, tags: [yards, nimble]}
        answers: [[], []]
        dice: [4, 4]
      - run: face_danger
        with: {hero: nina, tier: 2, name: ушиб, spectrum: harm, allowed: true, tags: [yards, nimble]}
        answers: [[], [], []]
        dice: [4, 4]
        expect: {outcome: strong}

  - name: в связанных приёмах тег считается один раз, даже через приём и по всей цепочке
    steps:
      - {run: take_the_risk, with: {hero: nina, tags: [yards, nimble]}, answers: [[stalls], []], dice: [5, 5]}
      - {run: sneak_around, with: {hero: nina, tags: [yards, knots]}, answers: [[attempt_1]], expect: {reason: проходные дворы}}
      - run: sneak_around
        with: {hero: nina, tags: [thread, knots]}
        answers: [[attempt_1]]
        expect: {question: {options: [tangled, sleepless, paperwork, thread, knots]}}
      - {run: sneak_around, with: {hero: nina, tags: [thread, knots]}, answers: [[attempt_1], [], []], dice: [4, 4]}
      - run: take_the_risk
        with: {hero: nina}
        answers: [[attempt_2]]
        expect: {question: {options: [plain_face, ledger, van]}}

  - name: защита от ответного удара связана с самим ударом
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, tags: [flare, ember]}
        dice: [3, 3]
        answers: [[], [], hold_attention, ожог, harm, 2, ушиб, harm, yes]
        expect: {question: {by: vera, options: [ashes, badge, stern, ledger, van]}}
