scenarios:
  - name: an action score must beat a challenge die, not tie with it
    steps:
      - {run: action_roll, with: {stat: 2}, dice: [4, 5, 3], expect: {outcome: strong}}
      - {run: action_roll, with: {stat: 2}, dice: [4, 6, 3], expect: {outcome: weak}}
      - {run: action_roll, with: {stat: 3, adds: 3}, dice: [6, 10, 10], expect: {outcome: miss}}

  - name: momentum is burnt after the roll, and resets
    given: {momentum: 8}
    steps:
      - {run: action_roll, with: {stat: 1}, dice: [1, 7, 8], answers: [no], expect: {outcome: miss, state: {momentum: 8}}}
      - {run: action_roll, with: {stat: 1}, dice: [1, 7, 8], answers: [yes], expect: {outcome: weak, state: {momentum: 2}}}

  - name: negative momentum cancels an action die that matches it
    given: {momentum: -4}
    steps:
      - {run: action_roll, with: {stat: 2}, dice: [4, 2, 3], expect: {outcome: miss}}

  - name: hold is spent a point at a time, and forward lasts one roll
    steps:
      - {run: stand_firm, with: {damage: 6}, expect: {reason: no hold}}
      - {run: defend, with: {stat: 1}, dice: [5, 4], expect: {state: {hold: 3}}}
      - {run: stand_firm, with: {damage: 6}, answers: [halve, opening, []], expect: {says: 3 damage, state: {hold: 1, forward: 1}}}
      - {run: defend, with: {stat: 0}, dice: [3, 3], expect: {outcome: weak, state: {hold: 1, forward: 0}}}
      - {run: defend, with: {stat: 0}, dice: [3, 3], expect: {outcome: miss}}

  - name: four Fate dice
    steps:
      - {run: overcome, with: {skill: 2, difficulty: 2}, dice: [1, 1, 1, 0], expect: {outcome: style}}
      - {run: overcome, with: {skill: 2, difficulty: 2}, dice: [1, 1, -1, 0], expect: {outcome: success}}
      - {run: overcome, with: {skill: 3, difficulty: 2}, dice: [-1, 0, 0, 0], expect: {outcome: tie}}
      - {run: overcome, with: {skill: 0, difficulty: 1}, dice: [0, 0, 0, 0], expect: {outcome: failure}}

  - name: a push keeps sixes and base ones, and each base one then hurts
    steps:
      - {run: year_zero, with: {skill: 1}, dice: [1, 2, 3, 4, 1], answers: [no], expect: {outcome: failure, state: {strength: 4}}}
      - {run: year_zero, with: {skill: 1}, dice: [1, 2, 3, 4, 1, 1, 5, 5, 6], answers: [yes], expect: {outcome: success, state: {strength: 2}}}

  - name: the first die of a d66 is the tens
    steps:
      - {run: roadside, dice: [1, 6], expect: {value: An empty road}}
      - {run: roadside, dice: [3, 6, 1], expect: {value: A pedlar with 1 mule}}
      - {run: roadside, dice: [4, 1, 2, 3, 3], expect: {value: 5 pilgrims}}
      - {run: roadside, dice: [6, 1], expect: {value: A toll that was not there last year}}
      - {run: roadside, dice: [6, 6], expect: {value: "The king, alone and on foot"}}

  - name: a monster comes from its row, and a feat helps only the one who has it
    given:
      Creature:
        ulf: {preset: berserker, hp: 8}
    steps:
      - {run: summon, with: {kind: giant_rat}, expect: {state: {creature_2.name: Giant rat, creature_2.hp: 4}}}
      - {run: attack, with: {attacker: creature_2, target: ulf}, dice: [11], expect: {outcome: miss}}
      - {run: attack, with: {attacker: ulf, target: creature_2}, dice: [9, 1], expect: {outcome: hit, state: {creature_2.hp: 1}}}
