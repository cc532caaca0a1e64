scenarios:
  - name: プレシャスは1枚で1点癒やし、使った人は何も失わない
    given: {ren.bank: [hearts_13, hearts_2], souta.life: 2}
    steps:
      - run: heal
        with: {pc: ren, ally: souta}
        answers: [包帯を巻く]
        expect:
          state:
            souta.life: 3
            ren.life: 5
            ren.acted: false
            ren.bank: [hearts_2]
            playing_cards.discards: [hearts_13]
          says: 包帯を巻く

  - name: 癒やすには、傷ついた仲間と財産点と演出がいる
    given: {ren.bank: [hearts_2]}
    steps:
      - {run: heal, with: {pc: ren, ally: ren}, expect: {reason: ほかのPCだけ}}
      - {run: heal, with: {pc: ren, ally: akane}, expect: {reason: 傷ついた}}
      - {run: heal, with: {pc: akane}, expect: {reason: 財産点のプレシャス}}
      - {run: heal, with: {pc: genzo}, expect: {reason: PCだけ}}
      - {run: heal, with: {pc: ren, ally: souta}, expect: {question: {by: ren, text: どうやって}}}

  - name: ダメージを受ける瞬間に1点防げる。断ってもよい
    given: {akane.bank: [hearts_2, hearts_3]}
    steps:
      - run: attack
        with: {active: kurogane, passive: ren, skill: climbing, answer: lore, mc: 0}
        dice: [1, 1, 1, 4]
        answers: [yes, 袖を引く]
        expect: {state: {ren.life: 4, akane.life: 5, akane.bank: [hearts_3]}}
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [1]
        answers: [no]
        expect: {state: {ren.life: 3, akane.bank: [hearts_3]}}

  - name: ジャンクで姿を消し、GMが許せば戻る
    steps:
      - run: vanish
        with: {pc: akane}
        expect: {state: {akane.present: false, akane.bank: [], playing_cards.discards: [clubs_2]}}
      - run: vanish
        with: {pc: chiyo}
        given: {chiyo.bank: [clubs_3]}
        expect: {reason: 場面にいません}
      - {run: enter_scene, with: {who: akane}, expect: {state: {akane.present: true}}}
      - {run: vanish, with: {pc: akane}, expect: {reason: 財産点のジャンク}}

  - name: 最後のPCは消えられない
    given: {ren.present: false, souta.present: false}
    steps:
      - {run: vanish, with: {pc: akane}, expect: {reason: 最後のPC, state: {akane.bank: [clubs_2]}}}

  - name: 秘宝を手に入れたあとは消えられない
    steps:
      - {run: win_treasure, expect: {state: {treasure_won: true}}}
      - {run: win_treasure, expect: {reason: もう手に入れて}}
      - {run: vanish, with: {pc: akane}, expect: {reason: 秘宝}}
      - {run: take_back_treasure, expect: {state: {treasure_won: false}}}
      - {run: take_back_treasure, expect: {reason: まだ手に入れて}}

  - name: ワールドは自分以外のPCの生命力を5に戻す
    given: {ren.bank: [joker_2], ren.life: 1, chiyo.life: 0}
    steps:
      - run: restore_allies
        with: {pc: ren}
        expect: {state: {ren.life: 1, souta.life: 5, chiyo.life: 5, genzo.life: 3, ren.bank: []}}
      - {run: restore_allies, with: {pc: ren}, expect: {reason: 財産点のワールド}}
      - {run: restore_allies, with: {pc: genzo}, expect: {reason: PCだけ}}

  - name: 1回のダメージを防げるのは1人1点で、防ぎきったらもう尋ねない
    given: {akane.bank: [hearts_2, hearts_3], souta.bank: [hearts_4], chiyo.bank: [hearts_6]}
    steps:
      - run: attack
        with: {active: kurogane, passive: ren, skill: climbing, answer: lore, mc: 0}
        dice: [1, 1, 1, 4]
        answers: [yes, 袖を引く, yes, 盾を投げる]
        expect:
          state: {ren.life: 5, akane.bank: [hearts_3], souta.bank: [], chiyo.bank: [hearts_6]}
