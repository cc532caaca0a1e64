scenarios:
  - name: 数字札とAは1個、絵札は2個。高い方の能力値で振り、受け取った側の財産点になる
    steps:
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: [hearts_5, diamonds_12]}
        answers: [yes]
        expect: {state: {akane.hand: [spades_7], akane.acted: true, ren.bank: []}}
      - {run: give_precious, with: {giver: chiyo, receiver: ren, cards: [hearts_1]}, answers: [yes]}
      # アカネの冒険4に、カードで1＋2＋1個。
      - run: make_check
        with: {who: ren, skill: climbing, mc: 2}
        dice: [1, 1, 2, 2, 2, 2, 2, 2]
        expect:
          outcome: success
          state:
            ren.bank: [hearts_5, diamonds_12, hearts_1]
            ren.hand: [clubs_7, joker_1]
            Play: []

  - name: 受け取る側の能力値が高ければ、そちらで振る
    steps:
      - {run: give_precious, with: {giver: souta}, answers: [ren, yes]}
      - run: make_check
        with: {who: ren, skill: bluffing, mc: 1}
        dice: [2, 1, 1, 1, 1]
        expect: {outcome: success}

  - name: ワールドはプレシャスとして10個増やす
    steps:
      - {run: give_precious, with: {giver: ren, receiver: akane, cards: [joker_1]}, answers: [yes]}
      - run: make_check
        with: {who: akane, skill: trading, mc: 2}
        dice: [5, 5, 5, 5, 1, 1, 1, 1, 1, 1, 1, 1, 1]
        expect: {outcome: critical, state: {akane.bank: [clubs_2, joker_1]}}

  - name: ロールプレイを認めるかはGMが決める
    steps:
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: [hearts_5]}
        expect: {question: {by: gm}}
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: [hearts_5]}
        answers: [no]
        expect: {reason: 認めなかった, state: {akane.hand.size: 3, akane.acted: false}}

  - name: 渡せない相手
    steps:
      - run: give_precious
        with: {giver: akane, receiver: akane, cards: [hearts_5]}
        expect: {reason: 自分には}
      - run: give_precious
        with: {giver: akane, receiver: kurogane, cards: [hearts_5]}
        expect: {reason: NPCは}
      - run: give_precious
        with: {giver: akane, receiver: chiyo, cards: [hearts_5]}
        expect: {reason: 場面にいない}
      - run: give_precious
        with: {giver: akane}
        given: {ren.present: false, souta.present: false}
        expect: {reason: 仲間がいません}

  - name: 渡せないカードと、渡せない人
    steps:
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: [hearts_9]}
        expect: {reason: 手札にありません}
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: [hearts_5, hearts_5]}
        expect: {reason: 手札にありません}
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: [spades_7]}
        expect: {reason: プレシャスとしては出せません}
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: []}
        expect: {reason: 1枚以上}
      - {run: give_precious, with: {giver: kurogane}, expect: {reason: PCだけ}}
      - run: give_precious
        with: {giver: souta, receiver: ren}
        given: {souta.hand: [spades_13]}
        expect: {reason: 出せるカードがありません}
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: [hearts_5]}
        given: {akane.acted: true}
        expect: {reason: 行動済み}

  - name: 場面の外からは、場面にいる1人にプレシャスを1枚だけ
    steps:
      - run: give_precious
        with: {giver: chiyo, receiver: ren, cards: [hearts_1, diamonds_3]}
        expect: {reason: ちょうど1枚}
      - run: give_precious
        with: {giver: chiyo, receiver: ren, cards: [hearts_1]}
        answers: [yes]
        expect: {state: {chiyo.hand: [diamonds_3]}}
      - run: give_precious
        with: {giver: chiyo, receiver: akane, cards: [diamonds_3]}
        expect: {reason: 行動済み}
      - {run: leave_scene, with: {who: souta}}
      - run: give_precious
        with: {giver: souta, receiver: chiyo, cards: [hearts_9]}
        expect: {reason: 場面にいない}
      - run: play_junk
        with: {pc: souta, cards: [spades_13], over: souta}
        expect: {reason: 場面の外からジャンク}

  - name: 渡せない人は何も尋ねられずに断られ、場面の外の人は1枚しか選べない
    given: {akane.acted: true}
    steps:
      - {run: give_precious, with: {giver: akane}, expect: {reason: 行動済み}}
      - {run: give_precious, expect: {question: {options: [ren, souta, chiyo]}}}
      - run: give_precious
        answers: [chiyo, ren, [diamonds_3], yes]
        expect: {state: {chiyo.hand: [hearts_1]}}

  - name: プレシャスはすぐ次の判定のもので、ほかの人が振れば行動とともに戻る
    steps:
      - {run: give_precious, with: {giver: souta, receiver: ren}, answers: [yes]}
      - run: make_check
        with: {who: akane, skill: trading, mc: 1}
        dice: [5]
        expect:
          says: 手札に戻る
          state: {souta.hand: [spades_13, hearts_9], souta.acted: false, Play: []}
      - {run: make_check, with: {who: ren, skill: lore, mc: 1}, dice: [4]}

  - name: プレシャスは次の巡りに持ち越せない
    steps:
      - {run: give_precious, with: {giver: chiyo, receiver: ren, cards: [hearts_1]}, answers: [yes]}
      - {run: finish_action, with: {who: ren}, expect: {state: {chiyo.hand.size: 2, Play: []}}}

  - name: 行動が戻っても、場面の外から同じ判定に2枚目は渡せない
    given: {akane.acted: true, ren.acted: true}
    steps:
      - {run: give_precious, with: {giver: chiyo, receiver: ren, cards: [hearts_1]}, answers: [yes]}
      - run: give_precious
        with: {giver: souta, receiver: ren}
        answers: [yes]
        expect: {state: {chiyo.acted: false}}
      - {run: give_precious, with: {giver: chiyo}, expect: {reason: もう1枚渡して}}
      - {run: give_precious, expect: {question: {options: [akane, ren, souta]}}}

  - name: 戻るプレシャスは、ジャンクに使った行動までは戻さない
    given: {ren.acted: true, souta.acted: true}
    steps:
      - {run: give_precious, with: {giver: akane, receiver: ren, cards: [hearts_5]}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, over: akane}, answers: [yes]}
      - run: finish_action
        with: {who: souta}
        expect: {state: {akane.hand: [diamonds_12, hearts_5], akane.acted: true}}
