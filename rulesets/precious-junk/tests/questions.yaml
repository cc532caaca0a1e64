# 質問に並ぶ候補とその順番、そして答えられる数の両端。

scenarios:
  - name: 癒やす相手は自分以外の傷ついたPCで、傷の深い順に並ぶ
    given: {akane.bank: [hearts_2], akane.life: 1, chiyo.life: 2}
    steps:
      - {run: heal, expect: {question: {options: [chiyo, souta]}}}

  - name: 対抗判定の相手は、NPCから並ぶ
    steps:
      - run: opposed_check
        with: {active: akane}
        expect: {question: {by: akane, options: [kurogane, ren, souta]}}

  - name: キープレイヤーは、ほかの登場人物の候補に入らない
    steps:
      - run: start_scene
        with: {key: ren}
        expect: {question: {by: gm, options: [akane, souta, chiyo, kurogane, genzo]}}

  - name: 感情の相手に自分は選べない
    modules: [emotion_loss]
    steps:
      - {run: lose_emotion, with: {pc: ren}, expect: {question: {options: [akane, souta, chiyo]}}}
      - {run: restore_emotions, with: {pc: ren, other: ren}, expect: {reason: ほかのPC}}

  - name: 回想に要るのはプレシャスで、場面の外からでもできる
    modules: [flashbacks]
    steps:
      - {run: flashback, with: {pc: chiyo}, expect: {question: {text: どのカード}}}
      - {run: flashback, expect: {question: {options: [akane, ren, souta, chiyo]}}}

  - name: 場面の外からは、1枚を選ぶ
    given: {chiyo.hand: [hearts_1]}
    steps:
      - run: give_precious
        with: {giver: chiyo, receiver: ren}
        answers: [yes]
        expect: {state: {chiyo.hand: []}}

  - name: 生命力は0から、NPCなら99まで直せる
    steps:
      - {run: set_life, with: {who: genzo}, answers: [0], expect: {state: {genzo.life: 0}}}
      - {run: set_life, with: {who: genzo}, answers: [99], expect: {state: {genzo.life: 99}}}
      - {run: set_life, with: {who: genzo, life: 100}, expect: {reason: 0から99}}
      - {run: set_life, with: {who: ren, life: -1}, expect: {reason: 0から5}}
      - {run: set_life, with: {who: ren, life: 5}, expect: {state: {ren.life: 5}}}

  - name: 能力値は0から99まで、経験点は0から直せる
    steps:
      - run: set_ability
        with: {who: ren, ability: luck}
        answers: [0]
        expect: {state: {ren.abilities.luck: 0}}
      - run: set_ability
        with: {who: ren, ability: luck}
        answers: [99]
        expect: {state: {ren.abilities.luck: 99}}
      - {run: set_ability, with: {who: ren, ability: luck, value: 100}, expect: {reason: 0から99}}
      - {run: set_experience, with: {pc: ren}, answers: [999], expect: {state: {ren.experience: 999}}}
      - {run: set_experience, with: {pc: ren}, answers: [0], expect: {state: {ren.experience: 0}}}

  - name: 加えた人は、答えたとおりに記録される
    steps:
      - run: add_pc
        with: {name: ミオ, gender: female}
        answers: [0, 99, 3, 4, 5, 6]
        draws: [clubs_3, clubs_4]
        expect:
          state:
            character_7:
              {name: ミオ, gender: female, player: true, life: 5, present: false, acted: false}
            character_7.abilities: {adventure: 0, ambition: 99}
            character_7.experience: 0
      - run: add_npc
        with: {name: 竜, gender: male}
        answers: [99, 1, 1, 1, 1, 1, 1]
        expect: {state: {character_8: {name: 竜, gender: male, player: false, life: 99}}}
      - run: add_npc
        with: {name: 鼠}
        answers: [1, 1, 1, 1, 1, 1, 1]
        expect: {state: {character_9: {gender: unspecified, life: 1}}}
      - {run: add_npc, with: {name: 神, life: 100}, expect: {reason: 1から99}}

  - name: 成長の率は1から99まで
    steps:
      - {run: end_game, with: {cost: 100}, expect: {reason: 1から99}}
      - {run: end_game, answers: [99], expect: {state: {growth_cost: 99, playing: false}}}
      - {run: end_game, given: {playing: true}, answers: [1], expect: {state: {growth_cost: 1}}}

  - name: ダイスは0個から、MCは1から答えられる
    steps:
      - {run: count_check, with: {tn: 1}, answers: [0, 1], expect: {outcome: fumble}}
      - {run: count_check, with: {tn: 6}, answers: [1, 99], dice: [6], expect: {outcome: failure}}
      - {run: count_check, with: {tn: 0}, answers: [1], expect: {reason: 1から6}}
      - {run: count_check, with: {tn: 7}, answers: [1], expect: {reason: 1から6}}

  - name: 候補に並ぶのは手札のあるPCで、その中身には左右されない
    modules: [npc_help, narration, flashbacks]
    given: {ren.hand: [clubs_7], souta.hand: [hearts_9], chiyo.hand: []}
    steps:
      - {run: give_precious, expect: {question: {options: [akane, ren, souta]}}}
      - {run: play_npc, expect: {question: {options: [akane, ren, souta]}}}
      - {run: narrate, expect: {question: {options: [akane, ren, souta]}}}
      - {run: flashback, expect: {question: {options: [akane, ren, souta]}}}
      - {run: play_junk, expect: {question: {options: [akane, ren, souta]}}}
      - {run: play_junk, answers: [souta], expect: {reason: 出せるカードがありません}}
      - {run: play_junk, with: {pc: ren}, expect: {question: {text: 誰の判定}}}

  - name: 財産点へ移すときも、持ち主を尋ねる
    steps:
      - run: move_card
        with: {card: clubs_7, place: to_bank}
        expect: {question: {options: [akane, ren, souta, chiyo]}}

  - name: 性別は、言わなければ指定なし
    given: {playing: false}
    steps:
      - run: add_pc
        with: {name: ミオ}
        answers: [1, 1, 1, 1, 1, 1]
        expect: {state: {character_7: {gender: unspecified, hand: []}}}
