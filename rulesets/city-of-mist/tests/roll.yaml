scenarios:
  - name: границы исходов — 6, 7, 9, 10 и 12
    steps:
      - {run: power_roll, with: {hero: vera, power: 2}, dice: [2, 2], expect: {outcome: miss, state: {mc_moves: 1}}}
      - {run: power_roll, with: {hero: vera, power: 2}, dice: [2, 3], expect: {outcome: weak}}
      - {run: power_roll, with: {hero: vera, power: 2}, dice: [4, 3], expect: {outcome: weak}}
      - {run: power_roll, with: {hero: vera, power: 2}, dice: [4, 4], expect: {outcome: strong}}
      - {run: power_roll, with: {hero: vera, power: 2}, dice: [5, 5], expect: {outcome: strong}}
      - {run: power_roll, with: {hero: vera, power: 2, dynamite: true}, dice: [5, 4], expect: {outcome: strong}}
      - {run: power_roll, with: {hero: vera, power: 2, dynamite: true}, dice: [5, 5], expect: {outcome: dynamite, state: {mc_moves: 1}}}

  - name: к броску идёт настоящая Сила, даже отрицательная
    steps:
      - {run: power_roll, with: {hero: vera, power: -2}, dice: [4, 4], expect: {outcome: miss}}

  - name: приём не делает ни персонаж Мастера, ни герой со статусом пятого уровня
    given:
      gleb.statuses: [{name: без сознания, spectrum: harm, tier: 5}]
    steps:
      - {run: power_roll, with: {hero: collector, power: 0}, expect: {reason: дееспособный}}
      - {run: investigate, with: {hero: gleb, power: 0}, expect: {reason: дееспособный}}
