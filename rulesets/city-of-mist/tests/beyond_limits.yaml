# У Веры две темы Логоса и одна тема Мифоса, у Глеба — одна и две.

scenarios:
  - name: узнав цену, можно отступить
    steps:
      - {run: stop_holding_back, with: {hero: vera, feat: зажечь реку}, answers: [ultimate, no], expect: {reason: отступает}}

  - name: значимая цена на 10+ — отметка
    steps:
      - run: stop_holding_back
        with: {hero: vera, feat: зажечь реку, stakes: significant}
        answers: [yes, firebird]
        dice: [4, 4]
        expect: {outcome: strong, state: {firebird.strain: 1, flare.burnt: false, facts.size: 1}}

  - name: значимая цена на 7-9 — отметка и все теги силы темы
    steps:
      - run: stop_holding_back
        with: {hero: gleb, feat: поднять реку, stakes: significant}
        answers: [yes, vodyanoy]
        dice: [4, 4]
        expect: {outcome: weak, state: {vodyanoy.strain: 1, current.burnt: true, gills.burnt: true, dry.burnt: false}}

  - name: огромная цена на 10+ — отметка и теги
    steps:
      - run: stop_holding_back
        with: {hero: vera, feat: зажечь реку, stakes: huge}
        answers: [yes, sister]
        dice: [6, 6]
        expect: {state: {sister.strain: 1, stern.burnt: true}}

  - name: огромная цена на 7-9 — замена темы
    steps:
      - run: stop_holding_back
        with: {hero: nina, feat: распустить улицу, stakes: huge}
        answers: [yes, moped, Самокат, Докачу., no, а, б, в, г]
        dice: [3, 3]
        expect: {outcome: weak, state: {moped: {name: Самокат, kind: extra}}}

  - name: страшная цена на 10+ — замена темы
    steps:
      - run: stop_holding_back
        with: {hero: vera, feat: зажечь реку, stakes: ultimate}
        answers: [yes, sister, Феникс, mythos, "Кто я?", а, б, в, г]
        dice: [4, 4]
        expect: {state: {sister.name: Феникс, vera.statuses: []}}

  - name: промах стоит как 7-9, а сила выходит из-под власти
    steps:
      - run: stop_holding_back
        with: {hero: vera, feat: зажечь реку, stakes: ultimate}
        answers: [yes, стала пламенем, harm, wild]
        dice: [2, 2]
        expect: {outcome: miss, state: {vera.statuses: [{tier: 6}], facts: [Вера Сажина теряет власть над своей силой]}}
      - run: stop_holding_back
        with: {hero: gleb, feat: поднять реку, stakes: significant}
        answers: [yes, plumber, misfire]
        dice: [2, 3]
        expect: {outcome: miss, state: {plumber.strain: 1, wrench.burnt: true}}

  - name: сквозь Туман смотрят с Силой в число тем Мифоса, без тегов и статусов
    given:
      gleb.statuses: [{name: ранен, spectrum: harm, tier: 3}]
    steps:
      - {run: look_beyond_the_mist, with: {hero: gleb, source: мост}, dice: [4, 4], expect: {outcome: strong, state: {gleb.clues: [{amount: 2}]}}}
      - {run: look_beyond_the_mist, with: {hero: gleb, source: мост}, expect: {reason: уже получены}}
      - run: look_beyond_the_mist
        with: {hero: vera, source: мост}
        dice: [4, 4]
        answers: [half_truths]
        expect: {outcome: weak, state: {vera.clues: [{amount: 1, murky: true}]}}
      - {run: unlock_dynamite, with: {hero: gleb, unlocked: investigate}}
      - {run: look_beyond_the_mist, with: {hero: gleb, source: река}, dice: [5, 5], answers: [она течёт вспять], expect: {outcome: dynamite}}

  - name: герою без своих тем отказывают ещё до броска
    given:
      Character: {novice: {name: Новичок, player: true}}
    steps:
      - {run: stop_holding_back, with: {hero: novice, feat: взлететь, stakes: huge}, expect: {reason: платить нечем}}

  - name: тег, сожжённый на один приём, возвращается и после броска с Логосом
    given: {badge.stifled: true}
    steps:
      - {run: logos_roll, with: {hero: vera}, dice: [4, 4], expect: {outcome: strong, state: {badge.stifled: false}}}
