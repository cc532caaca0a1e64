modules: [emotion_loss]

scenarios:
  - name: プラス感情を失うと、手札からもワールドでも財産点でも力を貸せない
    given: {ren.bank: [hearts_2, joker_2], ren.hand: [hearts_3, joker_1], akane.life: 1}
    steps:
      - {run: lose_emotion, with: {pc: ren, other: souta, emotion: plus}}
      - run: give_precious
        with: {giver: ren, receiver: souta, cards: [hearts_3]}
        expect: {reason: プラス感情}
      - run: give_precious
        with: {giver: ren, receiver: souta, cards: [joker_1]}
        expect: {reason: プラス感情}
      - {run: heal, with: {pc: ren, ally: souta}, expect: {reason: プラス感情}}
      - run: make_check
        with: {who: souta, skill: bluffing, mc: 1}
        dice: [1]
        expect: {state: {souta.life: 3}}
      - {run: restore_allies, with: {pc: ren}, expect: {state: {souta.life: 3, akane.life: 5}}}
      - {run: restore_emotions, with: {pc: ren, other: souta}}
      - run: heal
        with: {pc: ren, ally: souta}
        answers: [肩を貸す]
        expect: {state: {souta.life: 4}}

  - name: 感情は片方からの向きごとに失われる
    steps:
      - {run: lose_emotion, with: {pc: ren, other: souta, emotion: plus}}
      - run: lose_emotion
        with: {pc: ren, other: souta, emotion: plus}
        expect: {reason: もう失って}
      - run: give_precious
        with: {giver: souta, receiver: ren}
        answers: [yes]
        expect: {state: {Play.size: 1}}
      - {run: lose_emotion, with: {pc: ren, other: ren}, expect: {reason: ほかのPC}}
      - {run: lose_emotion, with: {pc: genzo}, expect: {reason: PCだけ}}
      - {run: restore_emotions, with: {pc: ren, other: genzo}, expect: {reason: ほかのPC}}
      - {run: restore_emotions, with: {pc: genzo}, expect: {reason: PCだけ}}

  - name: マイナス感情を失うと、その相手のジャンクとプレシャスで数字を比べられる
    steps:
      - {run: answer_junk, with: {pc: souta}, expect: {reason: 場にありません}}
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: answer_junk, with: {pc: souta}, expect: {reason: 残っています}}
      - {run: answer_junk, with: {pc: chiyo}, expect: {reason: 場面にいるPCだけ}}
      - {run: lose_emotion, with: {pc: souta, other: ren, emotion: minus}}
      - {run: answer_junk, with: {pc: souta}, answers: [no], expect: {reason: 認めなかった}}
      - {run: answer_junk, with: {pc: souta}, answers: [yes]}
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1]
        expect: {state: {souta.bank: [hearts_9], playing_cards.discards: [clubs_7]}}

  - name: 対抗のプレシャスは、同じ数字のジャンクを重ねられると負ける
    given: {akane.hand: [hearts_5, diamonds_12, spades_7, spades_9], souta.has_minus.ren: false}
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: answer_junk, with: {pc: souta}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, cards: [spades_9], over: ren}, answers: [yes]}
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1]
        expect:
          state: {akane.bank: [clubs_2, spades_9], playing_cards.discards: [clubs_7, hearts_9]}

  - name: 両方を失うと、その相手にはカードでもダイスでも反応できない
    steps:
      - {run: lose_emotion, with: {pc: souta, other: ren, emotion: plus}}
      - {run: lose_emotion, with: {pc: souta, other: ren, emotion: minus}}
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: give_precious, with: {giver: souta, receiver: ren}, expect: {reason: プラス感情}}
      - {run: play_junk, with: {pc: souta, over: ren}, expect: {reason: 反応できません}}
      - {run: answer_junk, with: {pc: souta}, expect: {reason: 反応できません}}
      - run: attack
        with: {active: ren, passive: souta, skill: lore, answer: lore, mc: 0}
        dice: [4, 4]
        expect: {outcome: active_wins, state: {souta.life: 2}}

  - name: 数字で負けた対抗のプレシャスは、裏切った人の能力値を下げない
    given: {akane.has_minus.ren: false}
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: answer_junk, with: {pc: akane}, answers: [[hearts_5], yes]}
      # アカネの財力1ではなくレンの3に、7で1個。
      - run: make_check
        with: {who: ren, skill: trading, mc: 1}
        dice: [5, 1, 1, 1]
        expect: {state: {ren.bank: [clubs_7], playing_cards.discards: [hearts_5]}}

  - name: 感情を失った相手は、渡す相手にも裏切る相手にも挙がらない
    given: {souta.has_plus.ren: false, souta.has_minus.ren: false, chiyo.present: true}
    steps:
      - {run: give_precious, with: {giver: souta}, expect: {question: {options: [akane, chiyo]}}}
      - {run: play_junk, with: {pc: souta}, expect: {question: {options: [souta, akane, chiyo]}}}

  - name: プラス感情を失うと、渡してあったプレシャスも効かない
    steps:
      - {run: give_precious, with: {giver: souta, receiver: ren}, answers: [yes]}
      - {run: give_precious, with: {giver: akane, receiver: ren, cards: [hearts_5]}, answers: [yes]}
      - run: lose_emotion
        with: {pc: akane, other: ren, emotion: plus}
        expect: {state: {akane.hand.size: 3, akane.acted: false}}
      # ソウタの世界2に、9で1個。
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1, 1]
        expect: {state: {ren.bank: [hearts_9]}}

  - name: 両方を失った相手の判定には、別の人のジャンクへの対抗としても加われない
    given: {souta.has_minus.ren: false, souta.has_plus.akane: false, souta.has_minus.akane: false}
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: akane}, answers: [yes]}
      - {run: answer_junk, with: {pc: souta}, expect: {reason: アカネへの感情を両方失い}}

  - name: 両方を失った相手には、仲間の受け身をジャンクで奪っても反応できない
    given: {souta.has_plus.ren: false, souta.has_minus.ren: false}
    steps:
      - {run: play_junk, with: {pc: souta, over: akane}, answers: [yes]}
      # レンの世界1と、アカネ本人の世界3。
      - run: opposed_check
        with: {active: ren, passive: akane, skill: lore, answer: lore, mc: 0}
        dice: [4, 4, 4, 1]
        expect: {outcome: passive_wins, rolls: [1d6, 3d6], state: {souta.bank: []}}

  - name: 本人が反応できなくても、受け身をジャンクで奪った人は振る
    given: {akane.has_plus.ren: false, akane.has_minus.ren: false}
    steps:
      - {run: play_junk, with: {pc: souta, over: akane}, answers: [yes]}
      # レンの世界1と、ソウタの世界2にKで2個。
      - run: opposed_check
        with: {active: ren, passive: akane, skill: lore, answer: lore, mc: 0}
        dice: [4, 4, 4, 1, 1]
        expect: {outcome: passive_wins, state: {souta.bank: [spades_13]}}

  - name: 両方を失うと、その相手の判定に出してあったカードも効かない
    given: {souta.has_minus.ren: false}
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: answer_junk, with: {pc: souta}, answers: [yes]}
      - run: lose_emotion
        with: {pc: souta, other: ren, emotion: plus}
        expect: {state: {souta.hand.size: 2, souta.acted: false}}
      # レンの世界1に、7で1個。
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1]
        expect: {state: {ren.bank: [clubs_7], souta.bank: []}}

  - name: 両方を失っても、自分の判定と、ほかの人の判定に出したジャンクは残る
    given: {souta.has_minus.ren: false, akane.has_minus.ren: false, akane.has_minus.chiyo: false}
    steps:
      - {run: play_junk, with: {pc: souta, over: souta}, answers: [yes]}
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: souta}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, over: souta}, answers: [yes]}
      - run: lose_emotion
        with: {pc: souta, other: ren, emotion: plus}
        expect: {changes: {souta.has_plus.ren: false}}
      - run: lose_emotion
        with: {pc: akane, other: chiyo, emotion: plus}
        expect: {changes: {akane.has_plus.chiyo: false}}
