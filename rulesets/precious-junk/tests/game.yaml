scenarios:
  - name: ゲームの始めに2枚ずつ配る
    given: {treasure_won: true}
    steps:
      - {run: start_game, answers: [no], expect: {reason: 続けます}}
      - run: start_game
        answers: [yes]
        draws: [clubs_1, clubs_2, clubs_3, clubs_4, clubs_5, clubs_6, clubs_7, clubs_8]
        expect:
          state:
            akane.hand: [clubs_1, clubs_2]
            chiyo.hand: [clubs_7, clubs_8]
            akane.bank: []
            souta.life: 5
            treasure_won: false
            playing_cards.pile.size: 46

  - name: 残った財産点は1枚1点の経験点になり、GMの決めた率で能力値に換わる
    given: {ren.bank: [hearts_13, joker_2, clubs_3]}
    steps:
      - {run: raise_ability, with: {pc: ren, ability: luck}, expect: {reason: 終わってから}}
      - {run: end_game, with: {cost: 0}, expect: {reason: 1から99}}
      - run: end_game
        answers: [2]
        expect: {state: {ren.experience: 3, akane.experience: 1, souta.experience: 0, ren.bank: []}}
      - run: raise_ability
        with: {pc: ren, ability: luck}
        expect: {state: {ren.abilities.luck: 3, ren.experience: 1}}
      - {run: raise_ability, with: {pc: ren, ability: luck}, expect: {reason: 足りません}}
      - {run: raise_ability, with: {pc: genzo}, expect: {reason: PCだけ}}
      - {run: start_scene, with: {key: ren, others: []}, expect: {reason: ゲーム中ではありません}}

  - name: PCとNPCを加える
    steps:
      - run: add_pc
        with: {name: ミオ}
        answers: [1, 2, 3, 4, 5, 6]
        draws: [clubs_3, clubs_4]
        expect: {state: {Character.size: 7, playing_cards.pile.size: 42}}
      - run: add_npc
        with: {name: 番犬, life: 2}
        answers: [3, 1, 1, 1, 0, 2]
        expect: {state: {Character.size: 8, playing_cards.pile.size: 42}}
      - {run: add_npc, with: {name: 影, life: 0}, expect: {reason: 1から99}}

  - name: キャラクターを外すと、持っていたカードは捨て札になる
    modules: [flashbacks]
    steps:
      - run: remove_character
        with: {who: akane}
        expect: {state: {playing_cards.discards: [hearts_5, diamonds_12, spades_7, clubs_2]}}
      - {run: remove_character, with: {who: ren}}
      - {run: remove_character, with: {who: souta}}
      - {run: remove_character, with: {who: chiyo}}
      - {run: start_game, expect: {reason: 先にPCを}}
      - {run: remove_character, with: {who: kurogane}}
      - {run: remove_character, with: {who: genzo}}
      - {run: remove_character, expect: {reason: 外せるキャラクターがいません}}
      - {run: set_life, expect: {reason: キャラクターがいません}}
      - {run: set_ability, expect: {reason: キャラクターがいません}}
      - {run: record_meeting, expect: {reason: キャラクターがいません}}

  - name: 生命力と能力値を直す
    steps:
      - {run: set_life, with: {who: ren, life: 2}, expect: {state: {ren.life: 2}}}
      - {run: set_life, with: {who: ren, life: 6}, expect: {reason: 0から5}}
      - {run: set_life, with: {who: kurogane, life: 8}, expect: {state: {kurogane.life: 8}}}
      - run: set_ability
        with: {who: ren, ability: luck, value: 5}
        expect: {state: {ren.abilities.luck: 5}}
      - {run: set_ability, with: {who: ren, ability: luck, value: -1}, expect: {reason: 0から99}}

  - name: カードの置き場を直す
    steps:
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - run: move_card
        with: {card: clubs_7, place: to_hand}
        answers: [ren]
        expect: {state: {ren.hand: [joker_1, clubs_7], Play: []}}
      - run: move_card
        with: {card: clubs_7, place: to_bank, owner: souta}
        expect: {state: {ren.hand: [joker_1], souta.bank: [clubs_7]}}
      - run: move_card
        with: {card: clubs_7, place: to_discards}
        expect: {state: {souta.bank: [], playing_cards.discards: [clubs_7]}}
      - run: move_card
        with: {card: clubs_7, place: to_pile}
        expect: {state: {playing_cards.pile.size: 45}}
      - run: move_card
        with: {card: clubs_7, place: to_hand, owner: genzo}
        expect: {reason: PCだけ}

  - name: 経験点と包括技能を直す
    steps:
      - {run: set_experience, with: {pc: ren, value: 4}, expect: {state: {ren.experience: 4}}}
      - {run: set_experience, with: {pc: ren, value: -1}, expect: {reason: 0以上}}
      - {run: set_experience, with: {pc: genzo}, expect: {reason: PCだけ}}
      - {run: remove_skill, with: {skill: climbing}, expect: {state: {Skill.size: 5}}}
      - {run: remove_skill, with: {skill: bluffing}}
      - {run: remove_skill, with: {skill: machines}}
      - {run: remove_skill, with: {skill: lore}}
      - {run: remove_skill, with: {skill: trading}}
      - {run: remove_skill}
      - {run: remove_skill, expect: {reason: 包括技能がありません}}

  - name: ゲームの外でできないことと、できない成長は、尋ねる前に断る
    steps:
      - {run: raise_ability, with: {pc: ren}, expect: {reason: 終わってから}}
      - {run: end_game, with: {cost: 2}}
      - {run: end_game, expect: {reason: ゲーム中ではありません}}
      - {run: start_scene, expect: {reason: ゲーム中ではありません}}
      - {run: raise_ability, with: {pc: ren}, expect: {reason: 足りません}}
      - run: raise_ability
        with: {pc: ren}
        given: {ren.experience: 2, ren.abilities.luck: 99}
        answers: [luck]
        expect: {reason: もう上げられません}
