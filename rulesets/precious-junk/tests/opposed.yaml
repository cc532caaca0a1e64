scenarios:
  - name: ACの高い方が勝ち、行動を使うのは能動側だけ
    steps:
      - run: opposed_check
        with: {active: akane, passive: ren, skill: hunch, answer: hunch, mc: 0}
        dice: [6, 1, 1, 6, 6]
        expect: {outcome: passive_wins, state: {akane.acted: true, ren.acted: false, akane.life: 5}}
      - run: opposed_check
        with: {active: kurogane, passive: akane, skill: trading, answer: trading, mc: 0}
        dice: [5, 5, 1, 5]
        expect: {outcome: active_wins}

  - name: 同点ならPCがNPCに勝ち、それ以外は能動側が勝つ
    given: {genzo.present: true}
    steps:
      - run: opposed_check
        with: {active: kurogane, passive: ren, skill: hunch, answer: lore, mc: 0}
        dice: [6, 4]
        expect: {outcome: passive_wins}
      - run: opposed_check
        with: {active: ren, passive: kurogane, skill: lore, answer: hunch, mc: 0}
        dice: [4, 6]
        expect: {outcome: active_wins}
      - run: opposed_check
        with: {active: akane, passive: ren, skill: trading, answer: lore, mc: 0}
        dice: [5, 4]
        expect: {outcome: active_wins}
      - run: opposed_check
        with: {active: kurogane, passive: genzo, skill: hunch, answer: trading, mc: 0}
        dice: [6, 5]
        expect: {outcome: active_wins}

  - name: クリティカルは相手のACを0にするが、相手のファンブルにはならない
    steps:
      - run: attack
        with: {active: kurogane, passive: ren, skill: lore, answer: lore, mc: 1}
        dice: [4, 4, 4]
        expect: {outcome: active_wins, state: {ren.life: 3}}
      - run: attack
        with: {active: akane, passive: kurogane, skill: trading, answer: lore, mc: 1}
        dice: [5, 4, 4]
        expect: {outcome: passive_wins, state: {akane.life: 3}}

  - name: 両方がクリティカルなら同点
    steps:
      - run: attack
        with: {active: kurogane, passive: ren, skill: climbing, answer: climbing, mc: 1}
        dice: [1, 1, 1, 1, 1]
        expect: {outcome: passive_wins, state: {kurogane.life: 4, ren.life: 5}}

  - name: MCがなければクリティカルは起きない
    steps:
      - run: attack
        with: {active: ren, skill: climbing, answer: hunch}
        answers: [kurogane, 0]
        dice: [1, 1, 6]
        expect: {state: {kurogane.life: 4}}

  - name: 対抗判定でも、ACが0のPCはファンブルする
    steps:
      - run: opposed_check
        with: {active: ren, passive: kurogane, skill: lore, answer: hunch, mc: 0}
        dice: [1, 6]
        expect: {outcome: passive_wins, state: {ren.life: 4}}

  - name: 行動済みの受動側も、プレシャスを受け取って振れる
    given: {ren.acted: true}
    steps:
      - {run: give_precious, with: {giver: akane, receiver: ren, cards: [hearts_5]}, answers: [yes]}
      - run: opposed_check
        with: {active: kurogane, passive: ren, skill: hunch, answer: lore, mc: 0}
        dice: [6, 1, 1, 4, 4]
        expect: {outcome: passive_wins, state: {ren.bank: [hearts_5]}}

  - name: 成り立たない対抗判定は断る
    steps:
      - run: opposed_check
        with: {active: ren, passive: ren, skill: lore, answer: lore, mc: 0}
        expect: {reason: 自分自身}
      - run: opposed_check
        with: {active: ren, passive: chiyo, skill: lore, answer: lore, mc: 0}
        expect: {reason: 場面にいません}
      - run: opposed_check
        with: {active: ren, passive: akane, skill: lore, answer: lore, mc: -1}
        expect: {reason: MCは1以上}
      - {run: play_junk, with: {pc: akane, cards: [spades_7], over: ren}, answers: [yes]}
      - run: opposed_check
        with: {active: ren, passive: akane, skill: lore, answer: lore, mc: 0}
        expect: {reason: 主導権を争って}
      - {run: start_scene, with: {key: akane, others: []}, draws: [clubs_3]}
      - {run: opposed_check, with: {active: akane}, expect: {reason: 相手がいません}}
