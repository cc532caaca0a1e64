scenarios:
  - name: NPCを演じてプレシャスを届ける
    modules: [npc_help]
    steps:
      - run: play_npc
        with: {pc: chiyo, npc: genzo}
        answers: [hearts_1, yes, ren, yes, yes]
        expect: {state: {chiyo.acted: true}}
      - run: make_check
        with: {who: ren, skill: bluffing, mc: 1}
        dice: [2, 1, 1, 1, 1]
        expect: {state: {ren.bank: [hearts_1]}}

  - name: NPCを動かすだけなら捨て札
    modules: [npc_help]
    steps:
      - run: play_npc
        with: {pc: chiyo, npc: genzo, card: hearts_1}
        answers: [no, yes]
        expect: {state: {playing_cards.discards: [hearts_1], Play: []}}

  - name: NPCからNPCへは渡せず、演じるにはGMの許可がいる
    modules: [npc_help]
    steps:
      - run: play_npc
        with: {pc: chiyo, npc: genzo, card: hearts_1, receiver: kurogane}
        expect: {reason: NPCは}
      - run: play_npc
        with: {pc: chiyo, npc: genzo, card: hearts_1, receiver: ren}
        answers: [no]
        expect: {reason: 認めませんでした}
      - {run: play_npc, with: {pc: chiyo, npc: ren}, expect: {reason: NPCだけ}}
      - {run: play_npc, with: {pc: genzo}, expect: {reason: PCだけ}}
      - run: play_npc
        with: {pc: chiyo}
        given: {chiyo.hand: [clubs_3]}
        expect: {reason: 出せるカードがありません}

  - name: 仲間との回想はカードを届け、NPCとの回想は捨て札になる
    modules: [flashbacks]
    steps:
      - {run: flashback, with: {pc: chiyo, partner: akane, card: hearts_1}, answers: [yes]}
      - run: make_check
        with: {who: akane, skill: climbing, mc: 1}
        dice: [1, 2, 2, 2, 2]
        expect: {state: {akane.bank: [clubs_2, hearts_1]}}
      - {run: give_back_actions, with: {characters: [akane]}}
      - run: flashback
        with: {pc: akane, partner: genzo, card: hearts_5}
        expect: {state: {playing_cards.discards: [hearts_5]}}

  - name: 回想には、以前の出会いがいる
    modules: [flashbacks]
    steps:
      - run: flashback
        with: {pc: chiyo, partner: ren, card: hearts_1}
        expect: {reason: 会ったことがありません}
      - {run: record_meeting, with: {one: ren, other: chiyo}}
      - run: flashback
        with: {pc: chiyo, partner: ren, card: hearts_1}
        answers: [yes]
        expect: {state: {Play.size: 1}}
      - {run: flashback, with: {pc: souta, partner: ren}, expect: {reason: 会ったことがありません}}
      - {run: leave_scene, with: {who: souta}}
      - run: flashback
        with: {pc: souta, partner: ren}
        answers: [yes]
        expect: {state: {Play.size: 2}}

  - name: 回想の候補は、面識のある場面の仲間とNPC
    modules: [flashbacks]
    steps:
      - {run: flashback, with: {pc: akane}, expect: {question: {options: [ren, genzo]}}}
      - {run: flashback, with: {pc: akane, partner: chiyo}, expect: {reason: 場面にいない}}
      - {run: flashback, with: {pc: souta}, expect: {reason: 回想できる相手がいません}}

  - name: 回想と出会いには、2人がいる
    modules: [flashbacks]
    steps:
      - {run: flashback, with: {pc: ren, partner: ren}, expect: {reason: 自分以外}}
      - {run: flashback, with: {pc: genzo}, expect: {reason: PCだけ}}
      - {run: record_meeting, with: {one: ren, other: ren}, expect: {reason: 別の人}}

  - name: ナレーションは、GMが効果的と認めればカードを届け、語るだけなら捨て札
    modules: [narration]
    steps:
      - run: narrate
        with: {pc: chiyo, card: hearts_1, receiver: ren}
        answers: [no]
        expect: {reason: 認めませんでした}
      - run: narrate
        with: {pc: chiyo, card: hearts_1, receiver: ren}
        answers: [yes, no]
        expect: {state: {playing_cards.discards: [hearts_1]}}
      - {run: narrate, with: {pc: souta, receiver: ren}, answers: [yes, yes]}
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 1, 1]
        expect: {state: {ren.bank: [hearts_9]}}
      - {run: narrate, with: {pc: genzo}, expect: {reason: PCだけ}}
