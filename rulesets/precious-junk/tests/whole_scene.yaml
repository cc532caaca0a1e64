scenarios:
  - name: 天文台の最上階で、羅針盤をめぐって争う
    steps:
      - run: start_scene
        with: {key: souta, others: [akane, ren, kurogane]}
        draws: [diamonds_11]
        expect: {state: {souta.hand: [hearts_9, spades_13, diamonds_11]}}
      # アカネに支えられ、ソウタが扉の仕掛けを解く。文明4にQで2個。
      - run: give_precious
        with: {giver: akane, receiver: souta, cards: [diamonds_12]}
        answers: [yes]
      - run: make_check
        with: {who: souta, skill: machines, mc: 2}
        dice: [3, 3, 1, 2, 5, 6]
        expect: {outcome: success, state: {souta.bank: [diamonds_12]}}
      # レンは抜け駆けしてしくじるが、ソウタがかばう。これで全員が動いた。
      - {run: play_junk, with: {pc: ren, cards: [clubs_7], over: ren}, answers: [yes]}
      - run: make_check
        with: {who: ren, skill: climbing, mc: 1}
        dice: [2, 3, 4]
        answers: [yes, 襟首をつかむ]
        expect:
          outcome: fumble
          state: {ren.life: 5, ren.bank: [clubs_7], souta.bank: [], akane.acted: false}
      # クロガネとの戦い。アカネとレンが同点で振り直す。
      - run: start_combat
        dice: [5, 5, 2, 6, 1]
        expect: {state: {turn_order: [akane, ren, souta, kurogane]}}
      - run: give_precious
        with: {giver: chiyo, receiver: akane, cards: [hearts_1]}
        answers: [yes]
      - run: attack
        with: {passive: kurogane, skill: climbing, answer: climbing, mc: 2}
        dice: [1, 1, 1, 4, 5, 1, 2, 3]
        expect: {state: {kurogane.life: 3, akane.bank: [clubs_2, hearts_1]}}
      - {run: vanish, with: {pc: ren}, expect: {state: {turn_order: [akane, souta, kurogane]}}}
      - {run: finish_action, with: {who: souta}}
      - run: attack
        with: {passive: souta, skill: bluffing, answer: bluffing, mc: 2}
        dice: [2, 2, 2, 1, 2]
        answers: [no]
        expect: {state: {souta.life: 2, akane.acted: false, kurogane.acted: false}}
      # 姿を消したレンが、場面の外からワールドを託す。冒険4に10個。
      - {run: give_precious, with: {giver: ren, receiver: akane}, answers: [yes]}
      - run: attack
        with: {passive: kurogane, skill: climbing, answer: climbing, mc: 2}
        dice: [1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 1, 1, 1]
        expect: {state: {kurogane.life: 0}, says: 生命力が0になった}
      - {run: end_combat}
      - {run: win_treasure}
      - {run: vanish, with: {pc: akane}, expect: {reason: 秘宝}}
      - {run: restore_allies, with: {pc: akane}, expect: {state: {souta.life: 5}}}
      - {run: end_scene}
      - {run: end_game, with: {cost: 2}, expect: {state: {akane.experience: 2, ren.experience: 0}}}
      - run: raise_ability
        with: {pc: akane, ability: adventure}
        expect: {state: {akane.abilities.adventure: 5, akane.experience: 0}}
