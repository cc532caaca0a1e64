# 規則の境目と、見落としやすい結果。

scenarios:
  - name: 振るのはいつも6面ダイス
    steps:
      - {run: count_check, with: {dice: 2, tn: 6, mc: 1}, dice: [6, 1], expect: {says: 2d6}}
      - run: roll_side
        with: {who: ren, ability: luck, mc: 0}
        dice: [6, 1]
        expect: {says: [2d6, 〈幸運〉で振り, レンのACは1]}
      - {run: start_combat, dice: [6, 5, 4], expect: {says: [d6, 行動順のダイス, "行動順："]}}

  - name: ACが同じときは、勝ち方を説明する
    steps:
      - run: opposed_check
        with: {active: ren, passive: kurogane, skill: lore, answer: hunch, mc: 0}
        dice: [4, 6]
        expect: {outcome: active_wins, says: ACが同じなら}

  - name: ゲームを終えると手札も財産点も捨て、次のゲームはまた始められる
    steps:
      - run: end_game
        with: {cost: 3}
        expect:
          state: {akane.hand: [], akane.bank: [], playing_cards.discards.size: 10, scene_open: false}
      - run: start_game
        draws: [hearts_5, clubs_2, clubs_3, clubs_4, clubs_5, clubs_6, clubs_7, clubs_8]
        expect: {state: {playing: true, playing_cards.discards: []}}

  - name: 戦闘が終わって行動が戻るのはNPCだけ
    given: {turn_order: [akane, ren, souta, kurogane], akane.acted: true, kurogane.acted: true}
    steps:
      - {run: end_combat, expect: {state: {akane.acted: true, kurogane.acted: false}}}

  - name: 感情を元に戻すと、両方とも戻る
    modules: [emotion_loss]
    given: {ren.has_plus.akane: false, ren.has_minus.akane: false}
    steps:
      - run: restore_emotions
        with: {pc: ren, other: akane}
        expect: {state: {ren.has_plus.akane: true, ren.has_minus.akane: true}}

  - name: 別れた人どうしは互いに面識を持つが、自分とは持たない
    modules: [flashbacks]
    steps:
      - run: leave_scene
        with: {who: souta}
        expect: {state: {souta.met: {ren: true, souta: false, chiyo: false}, ren.met.souta: true}}

  - name: マイナス感情が残っていれば、カードを指定しても対抗できない
    modules: [emotion_loss]
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - run: answer_junk
        with: {pc: akane, traitor: ren, cards: [hearts_5]}
        expect: {reason: マイナス感情が残って}

  - name: カードを渡しただけの人は、その判定の当事者にならない
    steps:
      - {run: give_precious, with: {giver: souta, receiver: ren}, answers: [yes]}
      - {run: stake_of, with: {who: souta}, expect: {value: souta}}
      - {run: is_bidding, with: {who: souta}, expect: {value: false}}
      - {run: is_bidding, with: {who: ren}, expect: {value: false}}

  - name: プレシャスに重ねても、小さい数字では勝てない
    given: {akane.hand: [spades_6]}
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: give_precious, with: {giver: souta, receiver: ren}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, over: ren}, answers: [yes]}
      - {run: roller_for, with: {who: ren}, expect: {value: ren}}

  - name: 1つ大きい数字は、プレシャスに重ねたジャンクより後からでも勝つ
    given: {akane.hand: [spades_6]}
    steps:
      - {run: give_precious, with: {giver: souta, receiver: ren}, answers: [yes]}
      - {run: play_junk, with: {pc: akane, over: ren}, answers: [yes]}
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - {run: roller_for, with: {who: ren}, expect: {value: ren}}

  - name: PCどうしの同点は、能動側が勝つ
    steps:
      - run: opposed_roll
        with: {active: ren, passive: souta, skill: lore, answer: trading, mc: 0}
        dice: [4, 5, 1]
        expect: {outcome: active_wins}

  - name: 場面の外のPCもキープレイヤーになれるが、NPCは場面にいてもなれない
    steps:
      - {run: start_scene, with: {key: kurogane}, expect: {reason: PCから選びます}}
      - {run: start_scene, with: {key: chiyo}, expect: {question: {text: ほかに誰}}}

  - name: 行動を戻す候補は、行動済みの人だけ
    given: {ren.acted: true, kurogane.acted: true}
    steps:
      - {run: give_back_actions, expect: {question: {options: [ren, kurogane]}}}

  - name: 戦闘中のNPCを外すと、場面を離れる扱いになる
    modules: [flashbacks]
    given: {turn_order: [akane, ren, souta, kurogane]}
    steps:
      - run: remove_character
        with: {who: kurogane}
        expect: {state: {turn_order: [akane, ren, souta]}}

  - name: 対抗する相手は、ジャンクを出した本人
    modules: [emotion_loss]
    steps:
      - {run: play_junk, with: {pc: souta, over: ren}, answers: [yes]}
      - {run: traitors, expect: {value: [souta]}}

  - name: 判定の持ち主が退場しても、ほかの人が出したジャンクは残る
    steps:
      - {run: play_junk, with: {pc: souta, over: ren}, answers: [yes]}
      - {run: leave_scene, with: {who: ren}, expect: {state: {Play.size: 1}}}

  - name: 能力値は98からなら、あと1つ上げられる
    given: {playing: false, ren.experience: 3, ren.abilities.luck: 98}
    steps:
      - run: raise_ability
        with: {pc: ren, ability: luck}
        expect: {state: {ren.abilities.luck: 99, ren.experience: 0}}

  - name: できないことは、何も尋ねずに断る
    modules: [emotion_loss, flashbacks, narration]
    given: {akane.acted: true}
    steps:
      - {run: finish_action, with: {who: akane}, expect: {reason: 行動済み}}
      - {run: give_precious, with: {giver: chiyo, receiver: genzo}, expect: {reason: NPCは}}
      - {run: give_precious, with: {giver: akane, receiver: ren}, expect: {reason: 行動済み}}
      - {run: flashback, with: {pc: akane}, expect: {reason: 行動済み}}
      - {run: narrate, with: {pc: akane, card: hearts_5}, expect: {reason: 行動済み}}
      - {run: play_junk, with: {pc: souta, over: souta}, answers: [yes]}
      - run: answer_junk
        with: {pc: ren, traitor: souta}
        given: {ren.hand: [joker_1, hearts_2]}
        expect: {reason: マイナス感情が残って}

  - name: 始め直すと場面は閉じ、場面やゲームの外では登場も補充もできない
    steps:
      - run: start_game
        answers: [yes]
        draws: [clubs_1, clubs_2, clubs_3, clubs_4, clubs_5, clubs_6, clubs_7, clubs_8]
        expect: {state: {scene_open: false, akane.present: false, key_player: none}}
      - {run: enter_scene, with: {who: ren}, expect: {reason: まだ場面が}}
      - run: top_up_by_exception
        with: {pc: ren}
        given: {playing: false, ren.hand: []}
        expect: {reason: ゲーム中ではありません}

  - name: 対抗判定のMCは99まで答えられる
    steps:
      - run: opposed_roll
        with: {active: ren, passive: kurogane, skill: lore, answer: hunch}
        answers: [99]
        dice: [4, 1]
        expect: {outcome: active_wins}

  - name: 対抗判定では、両方が包括技能を選び、起きたことを告げる
    steps:
      - run: opposed_roll
        with: {active: ren, passive: kurogane, skill: lore}
        expect: {question: {text: クロガネが使う包括技能, by: kurogane}}
      - run: roll_side
        with: {who: ren, ability: luck, mc: 0, reacts: false}
        expect: {says: 反応できず}
      - run: roll_side
        with: {who: ren, ability: luck, mc: 1}
        dice: [6, 6]
        expect: {says: レンのクリティカル}
      - run: roll_side
        with: {who: ren, ability: luck, mc: 1}
        dice: [1, 1]
        expect: {says: ファンブルで傷を負う}

  - name: ゲームの外では、秘宝も成長の率も記録できない
    given: {playing: false}
    steps:
      - {run: win_treasure, expect: {reason: ゲーム中ではありません}}
      - {run: end_game, with: {cost: 2}, expect: {reason: ゲーム中ではありません}}

  - name: 場面にいるNPCとの回想でも、カードは捨て札になる
    modules: [flashbacks]
    given: {genzo.present: true}
    steps:
      - run: flashback
        with: {pc: akane, partner: genzo, card: hearts_5}
        expect: {state: {playing_cards.discards: [hearts_5]}}

  - name: 渡したプレシャスは、重ねたジャンクには数えない
    steps:
      - run: give_precious
        with: {giver: souta, receiver: ren}
        answers: [yes]
        expect: {state: {Play: [{kind: precious, on_precious: false}]}}
