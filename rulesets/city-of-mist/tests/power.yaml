# Вопросы подсчёта Силы идут так: связанные приёмы, теги за, сжечь ли единственный тег, теги против,
# вмешательство команды, статусы за, статусы против.

scenarios:
  - name: три тега силы и две слабости дают Силу 1, и каждая слабость укрепляет свою тему
    steps:
      - run: power_roll
        with: {hero: vera}
        answers: [[flare, ember, badge], [glow, cough], []]
        dice: [3, 3]
        expect:
          outcome: weak
          says: "2d6 [3, 3] + Сила 1 = 7"
          state: {firebird.attention: 1, inspector.attention: 1, sister.attention: 0}

  - name: третье Укрепление обнуляет шкалу и даёт улучшение
    given: {firebird.attention: 2}
    steps:
      - run: power_roll
        with: {hero: vera}
        answers: [[], [glow], []]
        dice: [4, 4]
        expect: {outcome: weak, state: {firebird.attention: 0, firebird.improvements: 1}}

  - name: предлагаются только свои несожжённые теги силы
    given: {flare.burnt: true, van.burnt: true}
    steps:
      - run: power_roll
        with: {hero: vera}
        expect: {question: {by: vera, options: [ember, ashes, badge, stern, ledger]}}

  - name: считаются только высший статус за и высший против, а временный на этом кончается
    given:
      vera.statuses:
        brave: {name: на кураже, spectrum: edge, tier: 1}
        aimed: {name: прицелилась, spectrum: edge, tier: 2, duration: temporary}
        hurt: {name: ранена, spectrum: harm, tier: 3}
        shaken: {name: вздрогнула, spectrum: fear, tier: 1, duration: temporary}
    steps:
      - run: power_roll
        with: {hero: vera}
        answers: [[flare], no, [], [], [brave, aimed], [hurt, shaken]]
        dice: [3, 4]
        expect:
          says: "Сила 0 = 7"  # 1 + 2 − 3
          state: {vera.statuses: [brave, hurt, shaken]}

  - name: статус цели идёт в счёт, если так скажет Мастер
    given:
      collector.statuses:
        blind: {name: ослеплён, spectrum: bonds, tier: 3}
    steps:
      - run: power_roll
        with: {hero: vera, target: collector}
        answers: [[], [], [], [blind]]
        dice: [3, 4]
        expect: {outcome: strong}

  - name: цель-герой тоже называет слабость
    steps:
      - run: power_roll
        with: {hero: vera, target: gleb}
        answers: [[], [glow]]
        expect: {question: {by: gleb, options: [cough, worry, paperwork]}}
      - run: power_roll
        with: {hero: vera, target: gleb}
        answers: [[], [glow], [worry], []]
        dice: [4, 4]
        expect: {outcome: miss, state: {firebird.attention: 1, sister.attention: 1}}

  - name: тема делает приём взрывным, только если назван её тег
    steps:
      - run: investigate
        with: {hero: gleb, method: слушает, source: водосток}
        answers: [[whispers], no, [], [], ключ под мостом]
        dice: [6, 5]
        expect: {outcome: dynamite}
      - run: investigate
        with: {hero: gleb, method: осмотр, source: подвал}
        answers: [[], [cellars], no, [], []]
        dice: [6, 5]
        expect: {outcome: strong}

  - name: развитие героя делает приём взрывным без тегов, и только этот приём
    steps:
      - {run: sneak_around, with: {hero: nina, power: 0}, dice: [6, 6], expect: {outcome: dynamite}}
      - {run: take_the_risk, with: {hero: nina, power: 0}, dice: [6, 6], expect: {outcome: strong}}

  - name: тег темы делает приём взрывным и тогда, когда Сила задана готовой
    steps:
      - run: investigate
        with: {hero: gleb, method: слушает, source: водосток, tags: [whispers], power: 1}
        answers: [ключ под мостом]
        dice: [6, 5]
        expect: {outcome: dynamite}

  - name: временный статус шестого уровня броском не снять
    given:
      collector.statuses: {stone: {name: окаменел, spectrum: bonds, tier: 6, duration: temporary}}
    steps:
      - run: power_roll
        with: {hero: vera, target: collector}
        answers: [[], [], [], [stone]]
        dice: [1, 1]
        expect: {outcome: weak, state: {collector.statuses: [stone]}}
