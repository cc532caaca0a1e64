scenarios:
  - name: (уровень 2, делений 0) + 1 = (2, 1)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 2, pips: 0}]
    steps:
      - run: inflict
        with: {target: collector, tier: 1, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: рана, tier: 2, pips: 1}]

  - name: (уровень 2, делений 1) + 1 = (3, 0)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 2, pips: 1}]
    steps:
      - run: inflict
        with: {target: collector, tier: 1, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: рана, tier: 3, pips: 0}]

  - name: (уровень 3, делений 2) + 2 = (4, 1)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 3, pips: 2}]
    steps:
      - run: inflict
        with: {target: collector, tier: 2, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: рана, tier: 4, pips: 1}]

  - name: (уровень 2, делений 1) + 3 = (3, 0)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 2, pips: 1}]
    steps:
      - run: inflict
        with: {target: collector, tier: 3, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: ожог, tier: 3, pips: 0}]

  - name: (уровень 1, делений 0) + 1 = (2, 0)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 1, pips: 0}]
    steps:
      - run: inflict
        with: {target: collector, tier: 1, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: рана, tier: 2, pips: 0}]

  - name: (уровень 2, делений 1) + 2 = (3, 1)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 2, pips: 1}]
    steps:
      - run: inflict
        with: {target: collector, tier: 2, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: рана, tier: 3, pips: 1}]

  - name: (уровень 4, делений 3) + 4 = (5, 3)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 4, pips: 3}]
    steps:
      - run: inflict
        with: {target: collector, tier: 4, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: рана, tier: 5, pips: 3}]

  - name: (уровень 5, делений 4) + 5 = (6, 0)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 5, pips: 4}]
    steps:
      - run: inflict
        with: {target: collector, tier: 5, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: рана, tier: 6, pips: 0}]

  - name: (уровень 6, делений 0) + 6 = (6, 0)
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 6, pips: 0}]
    steps:
      - run: inflict
        with: {target: collector, tier: 6, name: ожог, spectrum: harm}
        expect:
          state:
            collector.statuses: [{name: рана, tier: 6, pips: 0}]

  - name: выше шестого уровня статусов не бывает
    steps:
      - run: inflict
        with: {target: collector, tier: 8, name: испепелён, spectrum: harm}
        expect: {says: назад дороги нет, state: {collector.statuses: [{tier: 6}]}}

  - name: временный и продолжительный статусы не складываются, как и разные спектры
    given:
      collector.statuses: [{name: рана, spectrum: harm, tier: 2}]
    steps:
      - {run: inflict, with: {target: collector, tier: 2, name: ушиб, spectrum: harm, duration: temporary}}
      - run: inflict
        with: {target: collector, tier: 2, name: испуг, spectrum: fear}
        expect:
          state:
            collector.statuses: [{tier: 2, pips: 0}, {tier: 2, duration: temporary}, {tier: 2, spectrum: fear}]

  - name: если подходящего спектра нет, появляется новый
    steps:
      - run: inflict
        with: {target: collector, tier: 1}
        answers: [простужен, []]
        expect: {state: {Spectrum.size: 6, collector.statuses.1.spectrum.name: простужен}}

  - name: понижение снимает уровни и стирает деления, а на нуле статус исчезает
    given:
      vera.statuses:
        cut: {name: порез, spectrum: harm, tier: 3, pips: 2}
    steps:
      - {run: reduce, with: {status: cut, tiers: 1}, expect: {state: {cut.tier: 2, cut.pips: 0}}}
      - {run: reduce, with: {status: cut, tiers: 2}, expect: {state: {vera.statuses: []}}}

  - name: шестой уровень не понизить
    given:
      collector.statuses:
        ash: {name: испепелён, spectrum: harm, tier: 6}
    steps:
      - {run: reduce, with: {status: ash, tiers: 1}, expect: {reason: окончателен}}

  - name: одноимённые статусы складываются, даже если спектр не выбран
    steps:
      - {run: inflict, with: {target: collector, tier: 1, name: промок}, answers: [[]]}
      - {run: inflict, with: {target: collector, tier: 1, name: промок}, answers: [[]], expect: {state: {collector.statuses: [{tier: 2}]}}}

  - name: отмена наложения не возвращает уровни, снятые после него
    given:
      collector.statuses: {cut: {name: рана, spectrum: harm, tier: 2}}
    steps:
      - {run: inflict, with: {target: collector, tier: 4, name: ожог, spectrum: harm}}
      - {run: reduce, with: {status: cut, tiers: 1}}
      - {run: take_back, with: {status: cut}, expect: {state: {cut.name: рана, cut.tier: 1}}}
