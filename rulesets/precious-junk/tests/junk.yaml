scenarios:
  - name: ジャンクは何枚でも出せて、自分の判定と合わせて1回の行動になる
    steps:
      - run: play_junk
        with: {pc: ren}
        answers: [[clubs_7, joker_1], ren, yes]
        expect: {state: {ren.acted: true, ren.hand: []}}
      - {run: finish_action, with: {who: ren}, expect: {reason: まだ振っていません}}
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
        expect: {outcome: success, state: {ren.bank: [clubs_7, joker_1]}}
      - {run: make_check, with: {who: ren, skill: lore, mc: 1}, expect: {reason: 行動済み}}

  - name: 出せないジャンク
    steps:
      - run: play_junk
        with: {pc: akane, cards: [spades_7]}
        answers: [akane, no]
        expect: {reason: 認めなかった, state: {akane.hand.size: 3}}
      - run: play_junk
        with: {pc: akane, cards: [hearts_5], over: akane}
        expect: {reason: ジャンクとしては出せません}
      - run: play_junk
        with: {pc: akane, cards: [clubs_2], over: akane}
        expect: {reason: 手札にありません}
      - run: play_junk
        with: {pc: akane, cards: [spades_7], over: kurogane}
        expect: {reason: 場面にいるPCの判定だけ}
      - {run: play_junk, with: {pc: kurogane}, expect: {reason: PCだけ}}

  - name: 大きい数字が主導権を握り、最も低い能力値で振り、自分のジャンクだけを残す
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: play_junk, with: {pc: souta, cards: [spades_13]}, answers: [ren, yes]}
      # レンの世界1に、Kで2個。
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [1, 1, 1]
        expect:
          outcome: fumble
          state:
            souta.bank: [spades_13]
            souta.life: 3
            ren.bank: []
            ren.life: 5
            ren.acted: true
            playing_cards.discards: [clubs_7]

  - name: 同じ数字なら先に出した方が勝つ
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, cards: [spades_7], over: ren}, answers: [yes]}
      - run: make_check
        with: {who: akane, skill: trading, mc: 1}
        dice: [5, 1]
        expect: {state: {ren.bank: [clubs_7], playing_cards.discards: [spades_7]}}

  - name: プレシャスに重ねたジャンクは、同じ数字なら後からでも勝つ
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: give_precious, with: {giver: souta, receiver: ren, cards: [hearts_9]}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, cards: [spades_7], over: ren}, answers: [yes]}
      - run: make_check
        with: {who: ren, skill: trading, mc: 1}
        dice: [5, 1]
        expect:
          state: {akane.bank: [clubs_2, spades_7], playing_cards.discards: [clubs_7, hearts_9]}

  - name: ジョーカーはKより強い
    steps:
      - {run: play_junk, with: {pc: souta, cards: [spades_13], over: souta}, answers: [yes]}
      - {run: play_junk, with: {pc: ren, cards: [joker_1], over: souta}, answers: [yes]}
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
        expect: {state: {ren.bank: [joker_1], souta.bank: []}}

  - name: Aは1として比べ、何枚出しても合計はしない
    given: {souta.hand: [spades_1, spades_5, spades_6]}
    steps:
      - run: play_junk
        with: {pc: souta, cards: [spades_1, spades_5, spades_6], over: souta}
        answers: [yes]
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: souta}, answers: [yes]}
      - run: make_check
        with: {who: souta, skill: lore, mc: 1}
        dice: [4, 1]
        expect: {state: {ren.bank: [clubs_7], souta.bank: []}}

  - name: 勝った人が受け取っていたプレシャスは、そのまま効く
    steps:
      - {run: give_precious, with: {giver: chiyo, receiver: ren, cards: [hearts_1]}, answers: [yes]}
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: akane}, answers: [yes]}
      # チヨの世界4に、カードで2個。判定を奪われたアカネは、まだ動ける。
      - run: make_check
        with: {who: akane, skill: lore, mc: 1}
        dice: [4, 1, 1, 1, 1, 1]
        expect: {state: {ren.bank: [hearts_1, clubs_7], akane.acted: false}}

  - name: カードの出ていない判定も奪える。包括技能は奪った人が選ぶ
    steps:
      - run: play_junk
        with: {pc: souta}
        expect: {question: {text: 誰の判定, options: [souta, akane, ren]}}
      - {run: play_junk, with: {pc: souta}, answers: [akane, yes]}
      - {run: make_check, with: {who: akane}, expect: {question: {text: 包括技能, by: souta}}}

  - name: 自分の判定を奪われかけている人は、争い返せるが、ほかの判定には移れない
    steps:
      - {run: play_junk, with: {pc: souta, over: akane}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, over: ren}, expect: {reason: 別の判定}}
      - {run: play_junk, with: {pc: akane, over: akane}, answers: [yes]}
      # Kが7に勝つ。アカネの財力1に、Kで2個。
      - run: make_check
        with: {who: akane, skill: trading, mc: 1}
        dice: [5, 1, 1]
        expect:
          says: いちばん低い〈財力〉1
          state: {souta.bank: [spades_13], playing_cards.discards: [spades_7]}

  - name: 争いで下がった能力値も、勝った人あてのプレシャスが引き上げる
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: play_junk, with: {pc: souta, over: ren}, answers: [yes]}
      - {run: give_precious, with: {giver: chiyo, receiver: souta}, answers: [[hearts_1], yes]}
      # レンの世界1がチヨの4に上がり、Kで2個、Aで1個。
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1, 1, 1, 1, 1, 1]
        expect: {says: チヨの〈世界〉4, state: {souta.bank: [spades_13, hearts_1]}}

  - name: どちらもプレシャスに重ねたジャンクなら、先に出した方が勝つ
    steps:
      - {run: give_precious, with: {giver: souta, receiver: ren}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, over: ren}, answers: [yes]}
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      # レンの世界1に、7で1個。
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1]
        expect:
          state: {akane.bank: [clubs_2, spades_7], playing_cards.discards: [hearts_9, clubs_7]}

  - name: 出せる人だけが候補に並び、出せない人は何も尋ねられずに断られる
    given: {akane.acted: true, chiyo.hand: [clubs_3]}
    steps:
      - {run: play_junk, expect: {question: {options: [ren, souta]}}}
      - {run: play_junk, with: {pc: akane}, expect: {reason: 行動済み}}
      - {run: play_junk, with: {pc: chiyo}, expect: {reason: 場面の外から}}
      - {run: play_junk, given: {ren.hand: [], souta.hand: []}, expect: {reason: PCはいません}}

  - name: NPCへの受け身はジャンクを使わず、そのあとで自分の判定を振れる
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - run: attack
        with: {active: kurogane, passive: ren, skill: hunch, answer: lore, mc: 0}
        dice: [6, 4]
        expect: {state: {ren.bank: [], Play.size: 1}}
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1]
        expect: {outcome: success, state: {ren.bank: [clubs_7]}}

  - name: 判定を奪われかけていても、NPCへの受け身は本人が振る
    steps:
      - {run: play_junk, with: {pc: souta, over: ren}, answers: [yes]}
      - run: attack
        with: {active: kurogane, passive: ren, skill: climbing, mc: 0}
        expect: {question: {text: 包括技能, by: ren}}
      - run: attack
        with: {active: kurogane, passive: ren, skill: climbing, answer: lore, mc: 0}
        dice: [1, 1, 2, 4]
        expect: {state: {ren.life: 4, souta.life: 4, Play.size: 1}}

  - name: 仲間に逆らう受け身は裏切りなので、ジャンクが加わる
    steps:
      - {run: play_junk, with: {pc: souta, over: souta}, answers: [yes]}
      - run: opposed_check
        with: {active: ren, passive: souta, skill: lore, answer: bluffing, mc: 0}
        dice: [4, 2, 2, 1]
        expect: {outcome: passive_wins, state: {souta.bank: [spades_13]}}
