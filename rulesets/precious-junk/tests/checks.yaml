scenarios:
  - name: ACが0ならファンブル、MC未満は失敗、MC以上は成功、2倍以上はクリティカル
    steps:
      - run: count_check
        with: {dice: 3, tn: 3, mc: 2}
        dice: [1, 2, 4]
        expect: {outcome: fumble, state: {akane.life: 5}}
      - run: count_check
        with: {dice: 3, tn: 3, mc: 2}
        dice: [3, 2, 4]
        expect: {outcome: failure}
      - run: count_check
        with: {dice: 3, tn: 3, mc: 2}
        dice: [3, 3, 4]
        expect: {outcome: success}
      - run: count_check
        with: {dice: 3, tn: 3, mc: 2}
        dice: [3, 3, 3]
        expect: {outcome: success}
      - run: count_check
        with: {dice: 4, tn: 3, mc: 1}
        dice: [3, 1, 3, 6]
        expect: {outcome: critical}
      - run: count_check
        with: {dice: 3, tn: 3, mc: 1}
        dice: [3, 3, 3]
        expect: {outcome: critical}
      - {run: count_check, with: {dice: 0, tn: 3, mc: 1}, expect: {outcome: fumble}}

  - name: ちょうど2倍の選択ルールでは、2倍を超えるとただの成功
    modules: [exact_critical]
    steps:
      - run: count_check
        with: {dice: 3, tn: 3, mc: 1}
        dice: [3, 3, 1]
        expect: {outcome: critical}
      - run: count_check
        with: {dice: 3, tn: 3, mc: 1}
        dice: [3, 3, 3]
        expect: {outcome: success}

  - name: ありえないMC・TN・ダイス数は断る
    steps:
      - {run: count_check, with: {dice: 3, tn: 3, mc: 0}, expect: {reason: MCは1以上}}
      - {run: count_check, with: {dice: 3, tn: 7, mc: 1}, expect: {reason: TNは1から6}}
      - {run: count_check, with: {dice: -1, tn: 3, mc: 1}, expect: {reason: 0以上}}

  - name: 包括技能が能力値を、能力値がTNとダイスの数を決める
    steps:
      - run: make_check
        with: {who: kurogane, skill: climbing, mc: 1}
        dice: [1, 6, 6]
        expect: {outcome: success}
      - run: make_check
        with: {who: kurogane, skill: bluffing, mc: 1}
        dice: [2, 6, 6, 6]
        expect: {outcome: success}
      - run: make_check
        with: {who: kurogane, skill: machines, mc: 1}
        dice: [3, 6]
        expect: {outcome: success}
      - run: make_check
        with: {who: kurogane, skill: lore, mc: 1}
        dice: [4, 6]
        expect: {outcome: success}
      - run: make_check
        with: {who: kurogane, skill: trading, mc: 1}
        dice: [5, 6, 6]
        expect: {outcome: success}
      - run: make_check
        with: {who: kurogane, skill: hunch, mc: 1}
        dice: [6]
        expect: {outcome: success}

  - name: 新しい包括技能をその場で名づけ、MCはGMが決める
    steps:
      - run: make_check
        answers: [ren, [], 値切り, wealth, 2]
        dice: [5, 5, 1]
        expect: {outcome: success, state: {Skill.size: 7, ren.acted: true}}
      - run: make_check
        with: {who: akane, mc: 2}
        answers: [[lore]]
        dice: [4, 1, 1]
        expect: {outcome: failure, state: {akane.life: 5}}

  - name: ファンブルで生命力を失うのはPCだけ
    steps:
      - run: make_check
        with: {who: ren, skill: lore, mc: 1}
        dice: [1]
        expect: {outcome: fumble, state: {ren.life: 4}}
      - run: make_check
        with: {who: kurogane, skill: hunch, mc: 1}
        dice: [1]
        expect: {outcome: fumble, state: {kurogane.life: 5}}

  - name: 場面の外の人と行動済みの人は判定できない
    given: {ren.acted: true}
    steps:
      - {run: make_check, with: {who: chiyo, skill: lore, mc: 1}, expect: {reason: 場面にいません}}
      - {run: make_check, with: {who: ren, skill: lore, mc: 1}, expect: {reason: 行動済み}}
      - {run: make_check, with: {who: ren}, expect: {reason: 行動済み}}
      - {run: attack, with: {active: ren}, expect: {reason: 行動済み}}
      - {run: attack, with: {active: akane, passive: chiyo}, expect: {reason: 場面にいません}}
