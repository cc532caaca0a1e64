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

  - name: 順番を守り、PCが全員動くと行動が戻り、NPCのあとで先頭に戻る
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
        expect: {state: {akane.acted: false}, says: クロガネの番}
      - {run: finish_action, with: {who: akane}, expect: {reason: クロガネの番}}
      - run: finish_action
        with: {who: kurogane}
        expect: {state: {akane.acted: false, kurogane.acted: false}, says: アカネの番}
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
      - run: make_check
        with: {skill: lore, mc: 1}
        dice: [4, 1, 1]
        expect: {says: クロガネの番}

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

  - name: 戦闘中は、対抗判定でもダメージが出る
    given: {turn_order: [akane, ren, souta, kurogane]}
    steps:
      - run: opposed_check
        with: {passive: kurogane, skill: climbing, answer: hunch, mc: 0}
        dice: [1, 1, 1, 2, 6]
        expect: {says: AC3対1で、アカネが競り勝つ, state: {kurogane.life: 3}}
      - run: opposed_check
        with: {passive: kurogane, skill: lore, answer: climbing, mc: 0}
        dice: [4, 1, 1, 1]
        expect: {state: {ren.life: 3}}
      - run: opposed_check
        with: {passive: kurogane, skill: bluffing, answer: hunch, mc: 0}
        dice: [2, 6]
        expect: {state: {kurogane.life: 2, souta.life: 4}}

  - name: PCの行動はNPCの番の前に戻るので、カードで受け身を助けられる。それが次の行動になる
    steps:
      - {run: start_combat, dice: [6, 5, 4]}
      - {run: finish_action}
      - {run: finish_action}
      - {run: finish_action}
      - {run: give_precious, with: {giver: akane, receiver: ren, cards: [hearts_5]}, answers: [yes]}
      # クロガネの幸運1。レンはアカネの世界3に、カードで1個。
      - run: attack
        with: {passive: ren, skill: hunch, answer: lore, mc: 0}
        dice: [6, 4, 4, 4, 1]
        expect:
          says: [レンはハートの5を財産点にする, レンの番]
          state: {kurogane.life: 3, ren.bank: [hearts_5], akane.acted: true}

  - name: NPCが2人いれば、2人とも動いてからPCの番になる
    given: {genzo.present: true, ren.present: false, souta.present: false}
    steps:
      - {run: start_combat}
      - {run: finish_action, expect: {says: クロガネの番}}
      - {run: finish_action, expect: {says: ゲンゾウの番}}
      - {run: leave_scene, with: {who: genzo}, expect: {says: アカネの番}}
      - {run: finish_action, expect: {says: クロガネの番}}

  - name: NPCの番に終わった戦闘のあとでも、次の戦闘はPCから始まる
    given: {ren.present: false, souta.present: false}
    steps:
      - {run: start_combat}
      - {run: finish_action, expect: {says: クロガネの番}}
      - {run: start_scene, with: {key: akane, others: [kurogane]}}
      - {run: start_combat, expect: {says: アカネの番}}

  - name: 生命力が0になったことは、1度だけ知らせる
    given: {ren.life: 0}
    steps:
      - {run: hurt, with: {who: ren, amount: 1}, expect: {silent: yes}}

  - name: 生命力が0でも番は来る。GMが場面から出せば、行動順から外れる
    given: {ren.life: 0}
    steps:
      - {run: start_combat, dice: [6, 5, 4]}
      - {run: finish_action, expect: {says: レンの番}}
      - {run: leave_scene, with: {who: ren}, expect: {state: {turn_order: [akane, souta, kurogane]}}}
