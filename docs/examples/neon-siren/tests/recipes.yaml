scenarios:
  - name: the Siren sings, and three tiers of harm stop her
    steps:
      - run: sing
        with: {victim: gleb}
        answers: [no]
        expect: {state: {gleb.statuses: [{name: entranced, tier: 2, spectrum: sway}]}}
      - {run: give_status, with: {victim: siren, tier: 3, name: burnt, spectrum: harm, duration: ongoing}}
      - {run: out_of_action, with: {who: siren}, expect: {value: true}}

  - name: an improvement adds to a roll with a tag of its theme
    given: {sister.improvements: 1}
    steps:
      - {run: improve_theme, with: {hero: vera}, answers: [special, silver_tongue]}
      - run: convince
        with: {hero: vera, target: collector, demand: leave, threat: shamed, tags: [stern], power: 1}
        dice: [4, 4]
        answers: [give_in]
        expect: {outcome: strong}

  - name: Power stops at 3
    steps:
      - {run: take_the_risk, with: {hero: vera, power: 5}, dice: [1, 2], expect: {outcome: miss}}

  - name: a character's own improvement is theirs alone
    steps:
      - {run: take_the_risk, with: {hero: gleb, power: 0}, dice: [4, 5], expect: {outcome: strong}}
      - {run: take_the_risk, with: {hero: nina, power: 0}, dice: [3, 3], expect: {outcome: miss}}
