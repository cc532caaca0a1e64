scenarios:
  - name: у Угрозы свой предел в каждом спектре
    steps:
      - {run: add_danger, with: {danger: bruiser}, expect: {state: {character_5: {name: Вышибала, player: false}}}}
      - {run: inflict, with: {target: character_5, tier: 2, name: ушиб, spectrum: harm}}
      - {run: out_of_action, with: {who: character_5}, expect: {value: false}}
      - {run: inflict, with: {target: character_5, tier: 2, name: подкуплен, spectrum: sway}, expect: {says: выбывает}}
      - {run: attack, with: {foe: character_5}, expect: {reason: дееспособный}}

  - name: если статус лёг мимо предела Угрозы, названы его спектр и предел в нём
    given: {Character: {thug: {preset: bruiser}}}
    steps:
      - {run: inflict, with: {target: thug, tier: 1, name: ушиб, spectrum: harm}, expect: {silent: yes}}
      - {run: inflict, with: {target: thug, tier: 4, name: в ударе, spectrum: edge}, expect: {silent: yes}}
      - run: give_status
        with: {victim: thug, tier: 4, name: избит, duration: ongoing}
        answers: [[]]
        expect: {says_only: ["в спектре «избит», а в нём Вышибала выбывает только на уровне 5"]}
      - {run: out_of_action, with: {who: thug}, expect: {value: false}}
      - {run: inflict, with: {target: thug, tier: 4, name: перелом, spectrum: harm}, expect: {says_only: [выбывает из действия]}}

  - name: без своего предела он равен пяти
    given: {Character: {lion: {preset: stone_lion}}}
    steps:
      - {run: maximum, with: {who: lion, spectrum: fear}, expect: {value: 6}}
      - {run: maximum, with: {who: lion, spectrum: bonds}, expect: {value: 3}}
      - {run: maximum, with: {who: lion, spectrum: sway}, expect: {value: 5}}
      - {run: maximum, with: {who: vera, spectrum: harm}, expect: {value: 5}}

  - name: особый спектр появляется вместе с Угрозой
    steps:
      - {run: add_danger, with: {danger: tram_ghost}, expect: {state: {spectrum_6.name: Изгнание}}}
      - {run: inflict, with: {target: character_5, tier: 3, name: отпет, spectrum: spectrum_6}, expect: {says: выбывает}}

  - name: приём Угрозы грозит статусом
    given: {Character: {ghost: {preset: tram_ghost}}}
    steps:
      - {run: check_tickets, with: {self: ghost, victim: nina}, answers: [no], expect: {state: {nina.statuses: [{tier: 2, spectrum: fear}]}}}

  - name: шкура льва смягчает только Раны, и только его
    given: {Character: {lion: {preset: stone_lion}}}
    steps:
      - {run: inflict, with: {target: lion, tier: 3, name: скол, spectrum: harm}}
      - {run: inflict, with: {target: lion, tier: 2, name: в сети, spectrum: bonds}, expect: {state: {lion.statuses: [{tier: 2}, {tier: 2}]}}}
      - {run: inflict, with: {target: vera, tier: 3, name: ушиб, spectrum: harm}, expect: {state: {vera.statuses: [{tier: 3}]}}}

  - name: обычные спектры названы правилами
    steps:
      - {run: harm_spectrum, expect: {value: harm}}
      - {run: fear_spectrum, expect: {value: fear}}
      - {run: influence_spectrum, expect: {value: sway}}
      - {run: restraint_spectrum, expect: {value: bonds}}
      - {run: advantage_spectrum, expect: {value: edge}}
