# 動いていないPCがソウタだけのとき、どんな形でその番が終わっても、全員の行動が戻る。

given: {akane.acted: true, ren.acted: true}

scenarios:
  - name: 最後の1人がプレシャスを渡す
    steps:
      - run: give_precious
        with: {giver: souta, receiver: ren}
        answers: [yes]
        expect: {says: [レンの次の判定に加わる, 行動が戻る], state: {ren.acted: false}}

  - name: 最後の1人が語るだけで終わる
    modules: [narration]
    steps:
      - run: narrate
        with: {pc: souta}
        answers: [no, yes]
        expect: {says: 演出だけに使われ, state: {ren.acted: false}}

  - name: 最後の1人が退場する
    steps:
      - {run: leave_scene, with: {who: souta}, expect: {state: {ren.acted: false}}}

  - name: 最後の1人が姿を消す
    given: {souta.bank: [clubs_3]}
    steps:
      - {run: vanish, with: {pc: souta}, expect: {state: {ren.acted: false}}}

  - name: 最後の1人を外す
    steps:
      - {run: remove_character, with: {who: souta}, expect: {state: {ren.acted: false}}}

  - name: 最後の1人が出したジャンクを、GMが取り除く
    steps:
      - {run: play_junk, with: {pc: souta, over: souta}, answers: [yes], expect: {says: 判定に出た}}
      - run: move_card
        with: {card: spades_13, place: to_discards}
        expect: {says: 捨て札にした, state: {ren.acted: false}}

  - name: 最後の1人がジャンクで判定する
    steps:
      - {run: play_junk, with: {pc: souta, over: souta}, answers: [yes]}
      - run: make_check
        with: {who: souta, skill: trading, mc: 1}
        dice: [5, 1, 1, 1]
        expect: {says: [主導権を握った, ダイスが2個増える], state: {ren.acted: false}}
