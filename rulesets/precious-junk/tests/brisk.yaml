# 手早いゲームでは、ここに書いた答えのほかは何も尋ねない。

brisk: yes

scenarios:
  - name: カードを出したら、GMの承認も誰が振るかも尋ねない
    steps:
      - {run: give_precious, answers: [akane, ren, [hearts_5]]}
      - run: make_check
        answers: [[lore], 2]
        dice: [4, 4, 1, 1]
        expect: {outcome: success, state: {ren.bank: [hearts_5]}}
      - {run: play_junk, answers: [souta]}
      - run: make_check
        answers: [[bluffing], 1]
        dice: [2, 1, 1]
        expect: {outcome: success, state: {souta.bank: [spades_13]}}

  - name: 戦闘では、包括技能とMCを1度だけ尋ね、敵が1人なら相手も尋ねない
    steps:
      - {run: start_combat, dice: [6, 5, 4]}
      - {run: attack, answers: [[trading], [hunch], 2], dice: [5, 6]}
      - {run: attack, answers: [[lore]], dice: [4, 6]}
      - {run: attack, answers: [[bluffing]], dice: [2, 6]}
      - {run: attack, answers: [ren], dice: [6, 4], expect: {state: {kurogane.life: 1}}}
      # 番の来ているアカネに渡り、チヨの財力4に1個。AC4は、MC2のクリティカル。
      - {run: give_precious, answers: [chiyo, [hearts_1]]}
      - run: attack
        dice: [5, 5, 5, 5, 1, 6]
        expect: {says: アカネのクリティカル, state: {kurogane.life: 0}}
      - {run: attack, expect: {question: {text: 相手は誰}}}

  - name: 戦闘の途中で変えた包括技能は、次からの既定になる
    given: {ren.present: false, souta.present: false}
    steps:
      - {run: start_combat}
      - {run: attack, answers: [[trading], [hunch], 0], dice: [5, 6]}
      - run: attack
        brisk: no
        answers: [[hunch], [], 値切り, luck, 0]
        dice: [6, 6, 1, 1]
      - {run: attack, dice: [6, 1, 1, 6], expect: {says: アカネが〈幸運〉で振り}}

  - name: 戦闘の外と次の戦闘では、改めて尋ねる
    given: {ren.present: false, souta.present: false}
    steps:
      - {run: start_combat}
      - {run: attack, answers: [[trading], [hunch], 0], dice: [5, 6]}
      - {run: end_combat}
      - {run: attack, answers: [akane, [trading], [hunch], 0], dice: [5, 6]}
      - {run: start_combat}
      - {run: attack, expect: {question: {text: アカネが使う包括技能}}}
      - {run: attack, with: {skill: lore, answer: lore}, expect: {question: {text: MC}}}

  - name: NPCの番にプレシャスを受け取った人が、その攻撃の相手になる
    given: {turn_order: [akane, ren, souta, kurogane], akane.acted: true, ren.acted: true}
    steps:
      - {run: give_precious, answers: [souta, ren]}
      - run: attack
        answers: [[hunch], [lore], 0]
        dice: [6, 4, 1, 1]
        expect: {state: {ren.bank: [hearts_9]}}

  - name: 肩代わりを尋ねるのは、仲間が倒れそうなときだけ
    given: {akane.bank: [hearts_2], ren.life: 3}
    steps:
      - {run: hurt, with: {who: ren, amount: 2}, expect: {state: {ren.life: 1}}}
      - run: hurt
        with: {who: ren, amount: 1}
        answers: [yes]
        expect: {state: {ren.life: 1, akane.bank: []}}

  - name: 演出の選択ルールは、カードと相手だけを尋ねる
    modules: [narration]
    steps:
      - {run: narrate, answers: [chiyo, hearts_1, ren], expect: {state: {Play: [{receiver: ren}]}}}
