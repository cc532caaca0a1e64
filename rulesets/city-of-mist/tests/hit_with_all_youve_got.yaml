scenarios:
  - name: на 7-9 с укрытием — статус уровня Силы и никакого ответа
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2}
        dice: [3, 3]
        answers: [cover, ожог, harm]
        expect:
          outcome: weak
          state: {collector.statuses: [{name: ожог, tier: 2, duration: ongoing}], vera.statuses: []}

  - name: без укрытия приходит ответ, и от него можно защититься
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2}
        dice: [3, 3, 3, 3]
        answers: [hold_attention, ожог, harm, 3, перелом, harm, yes, [ashes], no, [], [], [], [], ушиб]
        expect:
          outcome: weak
          state: {collector.focus: vera, vera.statuses: [{name: ушиб, tier: 2}]}

  - name: +1 к уровню прибавляется после минимума
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: -1}
        dice: [6, 5]
        answers: [[cover, better], [], ожог, harm]
        expect: {outcome: strong, state: {collector.statuses: [{tier: 2}]}}

  - name: вторая цель получает тот же статус, но без прибавки
    given:
      Character: {clerk: {name: Писарь}}
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2}
        dice: [4, 4]
        answers: [[cover, better], clerk, ожог, harm]
        expect: {state: {collector.statuses: [{tier: 2}], clerk.statuses: [{tier: 2}]}}

  - name: Заряд от удара помнит, на что его тратить нельзя
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2}
        dice: [4, 4]
        answers: [[cover, advantage], вспышка, ожог, harm]
        expect: {state: {vera.juice: [{amount: 1, grade: plain, barred_target: collector, barred_spectrum: harm}]}}

  - name: на 12+ три обычных преимущества
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2, dynamite: true}
        dice: [5, 5]
        answers: [outstanding, [cover, better, collateral], [], ожог, harm, витрина]
        expect:
          outcome: dynamite
          state: {collector.statuses: [{tier: 3}], facts: ["Сопутствующий урон: витрина"]}

  - name: на 12+ герой закрывает и себя, и союзника
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2, dynamite: true}
        dice: [5, 5]
        answers: [protect, nina, ожог, harm]
        expect: {state: {collector.spares: [nina], collector.statuses: [{tier: 2}], vera.statuses: []}}

  - name: на 12+ статус получают все рядом, и свои тоже
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2, dynamite: true}
        dice: [5, 5]
        answers: [devastate, [gleb], ожог, harm, no, 1, ушиб, harm, no]
        expect:
          state: {collector.statuses: [{tier: 2}], gleb.statuses: [{tier: 2}], nina.statuses: [], vera.statuses: [{tier: 1}]}

  - name: на 12+ два Заряда с улучшениями; выбывшая цель не отвечает
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 5, dynamite: true}
        dice: [3, 4]
        answers: [command, дым, ожог, harm, []]
        expect:
          says: [выбывает, ответа нет]
          state: {vera.juice: [{amount: 2, grade: improved}], collector.statuses: [{tier: 5}]}

  - name: промах
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2}
        dice: [1, 3]
        expect: {outcome: miss, state: {collector.statuses: [], mc_moves: 1}}

  - name: от удара другого героя можно защититься
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: gleb, power: 3}
        dice: [2, 2, 3, 4]
        answers: [cover, ожог, harm, yes, [], [], [], [], волдырь]
        expect: {state: {gleb.statuses: [{name: волдырь, tier: 2}]}}

  - name: прикованное внимание и прикрытие связывают и героя
    given: {gleb.focus: vera, nina.spares: [vera]}
    steps:
      - {run: hit_with_all_youve_got, with: {hero: gleb, target: collector}, expect: {reason: внимание героя занято}}
      - {run: go_toe_to_toe, with: {hero: nina, target: vera}, expect: {reason: она прикрыта}}
      - {run: take_the_risk, with: {hero: nina, power: 0}, dice: [5, 5], expect: {state: {nina.spares: []}}}

  - name: прикрыть союзника не предлагают, когда рядом никого нет
    steps:
      - {run: remove_character, with: {who: gleb}}
      - {run: remove_character, with: {who: nina}}
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, power: 2, dynamite: true}
        dice: [5, 5]
        expect: {question: {options: [outstanding, devastate, command]}}
