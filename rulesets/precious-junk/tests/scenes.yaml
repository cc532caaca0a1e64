scenarios:
  - name: 場面の始めに2枚まで、キープレイヤーは3枚まで補充する
    given: {chiyo.hand: [], ren.acted: true}
    steps:
      - run: start_scene
        with: {key: ren, others: [chiyo]}
        draws: [clubs_3, clubs_4, clubs_5]
        expect:
          state:
            key_player: ren
            ren.hand: [clubs_7, joker_1, clubs_3]
            chiyo.hand: [clubs_4, clubs_5]
            akane.hand.size: 3
            ren.acted: false
            ren.present: true
            akane.present: false
      - {run: start_scene, with: {key: kurogane}, expect: {reason: PCから}}

  - name: 山札が尽きたら捨て札を戻す
    given: {playing_cards.pile: []}
    steps:
      - run: start_scene
        with: {key: ren, others: []}
        draws: [clubs_3]
        expect: {state: {ren.hand.size: 3, playing_cards.discards: [], playing_cards.pile.size: 43}}

  - name: 場面の途中の補充はGMの特例だけ
    steps:
      - run: give_precious
        with: {giver: akane, receiver: ren, cards: [hearts_5]}
        answers: [yes]
        expect: {state: {akane.hand.size: 2}}
      - run: top_up_by_exception
        with: {pc: akane}
        draws: [joker_2]
        expect: {state: {akane.hand.size: 3}}
      - {run: top_up_by_exception, with: {pc: ren}, expect: {reason: 足りています}}
      - {run: top_up_by_exception, with: {pc: genzo}, expect: {reason: PCだけ}}

  - name: 場面が終わると行動が戻り、振らなかったカードは捨て札になる
    steps:
      - {run: give_precious, with: {giver: akane, receiver: ren, cards: [hearts_5]}, answers: [yes]}
      - run: end_scene
        expect:
          state:
            akane.acted: false
            akane.present: false
            akane.hand.size: 2
            playing_cards.discards: [hearts_5]
      - {run: end_scene, expect: {reason: 場面が始まっていません}}
      - {run: make_check, expect: {reason: 動ける人がいません}}

  - name: 場面のPCが全員動くと行動が戻る。ジャンクの判定は振り終えるまで待つ
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: finish_action, with: {who: akane}}
      - {run: finish_action, with: {who: souta}, expect: {state: {akane.acted: true}}}
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [4, 4]
        expect:
          outcome: critical
          state: {akane.acted: false, ren.acted: false, souta.acted: false}

  - name: GMが許せば行動が戻る
    given: {akane.acted: true, ren.acted: true}
    steps:
      - run: give_back_actions
        answers: [[ren]]
        expect: {state: {akane.acted: true, ren.acted: false}}
      - {run: give_back_actions, with: {characters: [souta]}, expect: {reason: 選ばれていません}}

  - name: 登場と退場
    steps:
      - {run: enter_scene, with: {who: chiyo}, expect: {state: {chiyo.present: true}}}
      - {run: enter_scene, with: {who: chiyo}, expect: {reason: 場面の外の人だけ}}
      - {run: leave_scene, with: {who: chiyo}, expect: {state: {chiyo.present: false}}}
      - {run: leave_scene, with: {who: chiyo}, expect: {reason: 場面にいる人だけ}}
