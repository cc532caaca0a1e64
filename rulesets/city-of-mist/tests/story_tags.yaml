scenarios:
  - name: Мастер вводит свой и общий тег, но не два одинаковых
    steps:
      - {run: give_tag, with: {name: лом, kind: ongoing, owner: gleb}}
      - run: give_tag
        with: {name: ливень, kind: temporary, owner: none}
        expect: {state: {gleb.story: [{name: лом, kind: ongoing}], shared_tags: [{name: ливень}]}}
      - {run: give_tag, with: {name: лом, kind: temporary, owner: none}, expect: {reason: уже есть}}

  - name: теги истории идут в плюс и в минус, Укрепления не дают, а временный кончается
    given:
      vera.story: {torch: {name: факел, kind: temporary}, axe: {name: топор, kind: ongoing}}
      shared_tags: {rain: {name: ливень, kind: ongoing}, ice: {name: гололёд, kind: temporary}}
    steps:
      - run: power_roll
        with: {hero: vera}
        answers: [[torch, axe, flare], [rain, ice], []]
        dice: [3, 3]
        expect:
          says: "Сила 1 = 7"  # 3 − 2
          state: {vera.story: [axe], shared_tags: [rain], firebird.attention: 0}

  - name: чужой, сожжённый тег и слабость в свою пользу не назвать
    given:
      flare.burnt: true
      gleb.story: {bar: {name: лом, kind: ongoing}}
    steps:
      - {run: take_the_risk, with: {hero: vera, tags: [flare]}, expect: {reason: он сожжён}}
      - {run: take_the_risk, with: {hero: vera, tags: [wrench]}, expect: {reason: он чужой}}
      - {run: take_the_risk, with: {hero: vera, tags: [bar]}, expect: {reason: он чужой}}
      - {run: take_the_risk, with: {hero: vera, tags: [glow]}, expect: {reason: слабость}}
      - {run: take_the_risk, with: {hero: vera, tags: [ember, ember]}, expect: {reason: назвать нельзя}}

  - name: тег переходит только к тому, кто согласен
    given:
      gleb.story: {bar: {name: лом, kind: ongoing}}
    steps:
      - {run: pass_tag, with: {hero: vera, tag: bar, taker: nina}, expect: {reason: только свой}}
      - {run: pass_tag, with: {hero: gleb, tag: bar, taker: nina}, answers: [no, no], expect: {reason: по согласию}}
      - {run: pass_tag, with: {hero: gleb, tag: bar, taker: nina}, answers: [yes], expect: {state: {gleb.story: [], nina.story: [bar]}}}

  - name: навязанный тег становится статусом
    given:
      gleb.story: {brand: {name: клеймо, kind: ongoing}}
    steps:
      - run: pass_tag
        with: {hero: gleb, tag: brand, taker: collector}
        answers: [no, yes, 2, sway]
        expect: {state: {gleb.story: [], collector.story: [], collector.statuses: [{name: клеймо, tier: 2}]}}
