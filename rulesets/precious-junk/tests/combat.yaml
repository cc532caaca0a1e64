scenarios:
  - name: 出目の高い順に並び、同じ目の人だけが振り直し、NPCは最後
    steps:
      - run: start_combat
        dice: [3, 5, 3, 2, 2, 1, 6]
        expect: {state: {turn_order: [ren, souta, akane, kurogane]}}
      - {run: start_combat, expect: {reason: もう始まって}}

  - name: 同点が2組あれば、組ごとに振り直す
    given: {chiyo.present: true}
    steps:
      - run: start_combat
        dice: [2, 6, 2, 6, 1, 2, 6, 5]
        expect: {state: {turn_order: [chiyo, ren, akane, souta, kurogane]}}

  - name: 順番を守り、NPCまで動くと行動が戻る
    steps:
      - {run: start_combat, dice: [6, 5, 4]}
      - run: attack
        with: {active: ren, passive: kurogane, skill: lore, answer: hunch, mc: 0}
        expect: {reason: アカネの番}
      - {run: finish_action}
      - {run: finish_action, with: {who: ren}}
      - run: attack
        with: {active: kurogane, passive: ren, skill: hunch, answer: lore, mc: 0}
        expect: {reason: ソウタの番}
      - run: finish_action
        with: {who: souta}
        expect: {state: {akane.acted: true}, says: クロガネの番}
      - run: finish_action
        with: {who: kurogane}
        expect: {state: {akane.acted: false, kurogane.acted: false}}
      - {run: end_combat, expect: {state: {turn_order: []}}}
      - {run: end_combat, expect: {reason: 戦闘中ではありません}}

  - name: 途中から来たPCは、NPCより前に並ぶ
    steps:
      - {run: start_combat, dice: [4, 5, 6]}
      - {run: enter_scene, with: {who: genzo}}
      - run: enter_scene
        with: {who: chiyo}
        expect: {state: {turn_order: [souta, ren, akane, chiyo, kurogane, genzo]}}
      - run: leave_scene
        with: {who: ren}
        expect: {state: {turn_order: [souta, akane, chiyo, kurogane, genzo]}}

  - name: ダメージはACの差で、同点でも1点。生命力が0になればGMに知らせる
    steps:
      - run: attack
        with: {active: ren, passive: kurogane, skill: lore, answer: hunch, mc: 0}
        dice: [4, 6]
        expect: {state: {kurogane.life: 4}}
      - run: attack
        with: {active: akane, passive: kurogane, skill: climbing, answer: hunch, mc: 0}
        dice: [1, 1, 1, 1, 6]
        expect: {state: {kurogane.life: 1}}
      - run: attack
        with: {active: souta, passive: kurogane, skill: climbing, answer: hunch, mc: 0}
        dice: [1, 1, 1, 2]
        expect: {state: {kurogane.life: 0}, says: 生命力が0になった}

  - name: 行動済みのまま戦闘に入った人と、カードを渡した人の番は飛ばす
    given: {akane.acted: true}
    steps:
      - {run: start_combat, dice: [6, 5, 4], expect: {says: レンの番}}
      - {run: give_precious, with: {giver: souta, receiver: ren}, answers: [yes]}
      - {run: finish_action, expect: {says: クロガネの番}}

  - name: 番の来ている人の攻撃をジャンクで奪うと、反撃も奪った人が受ける
    steps:
      - {run: start_combat, dice: [6, 5, 4]}
      - {run: play_junk, with: {pc: souta, over: akane}, answers: [yes]}
      # ソウタの冒険3にKで2個振ってAC1、クロガネはAC3。
      - run: attack
        with: {passive: kurogane, skill: climbing, answer: climbing, mc: 0}
        dice: [1, 2, 2, 2, 2, 1, 1, 1]
        expect: {state: {souta.life: 2, akane.life: 5}, says: アカネの番}

  - name: 攻撃でファンブルしたPCは、負けたダメージとは別に1点失う
    steps:
      - run: attack
        with: {active: ren, passive: kurogane, skill: lore, answer: climbing, mc: 0}
        dice: [1, 1, 1, 2]
        expect: {state: {ren.life: 2}}

  - name: 誰もいない場面では戦えない
    given: {akane.present: false, ren.present: false, souta.present: false, kurogane.present: false}
    steps:
      - {run: start_combat, expect: {reason: 誰もいません}}
