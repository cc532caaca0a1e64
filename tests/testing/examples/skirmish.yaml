# For docs/examples/skirmish.
scenarios:
  - name: a hit needs the armour, and rolls the attacker's damage
    steps:
      - {run: attack, with: {attacker: ada, target: shade}, dice: [8], expect: {outcome: miss}}
      - run: attack
        with: {attacker: ada, target: shade}
        dice: [9, 1, 2]
        expect: {outcome: hit, state: {shade.hp: 5, shade.most: 11, ada.damage: 2D6 + 3}}
      - run: attack
        with: {attacker: ada, target: shade}
        dice: [20, 6, 6]
        expect: {state: {shade.hp: 0}}
      - {run: attack, with: {attacker: ada, target: shade}, expect: {status: refused}}

  - name: pack tactics needs an ally who stands
    steps:
      - run: attack
        with: {attacker: grub, target: ada}
        dice: [10, 4]
        expect: {outcome: hit, says: Pack tactics, state: {ada.hp: 14}}
      - given: {shade.hp: 0}
        run: attack
        with: {attacker: grub, target: ada}
        dice: [10]
        expect: {outcome: miss}

  - name: venom poisons for two rounds
    steps:
      - run: attack
        with: {attacker: shade, target: ada}
        dice: [12, 3, 2]
        expect: {state: {ada: {hp: 15, traits: [poisoned]}, ada.has-lasted.poisoned: 0}}
      - {run: attack, with: {attacker: ada, target: grub}, dice: [11], expect: {outcome: miss}}
      - {run: end_round, expect: {state: {ada.traits: [poisoned], ada.has-lasted.poisoned: 1}}}
      - {run: end_round, expect: {state: {ada.traits: []}}}
      - run: attack
        with: {attacker: ada, target: grub}
        dice: [10, 1, 1]
        expect: {outcome: hit, state: {grub.hp: 2}}

  - name: a second bite starts the count again, and a miss does not
    given: {ada.traits: [poisoned], ada.has-lasted.poisoned: 1}
    steps:
      - run: attack
        with: {attacker: shade, target: ada}
        dice: [11]
        expect: {outcome: miss, state: {ada.has-lasted.poisoned: 1}}
      - run: attack
        with: {attacker: shade, target: ada}
        dice: [12, 1, 1]
        expect: {state: {ada.traits: [poisoned], ada.has-lasted: {poisoned: 0}}}

  - name: foes come from presets
    steps:
      - run: spawn
        with: {kind: spider, n: 2}
        expect:
          state:
            Fighter.size: 6
            fighter_6: {name: Giant spider, side: foes, hp: 11, damage: d8+d4, traits: [venom]}
      - given: {Fighter: {nib: {preset: goblin, most: 3}}}
        run: attack
        with: {attacker: bo, target: nib}
        dice: [10, 1]
        expect: {state: {nib: {name: Goblin, hp: 1}}}

  - name: the party wins a battle
    given: {grub.hp: 0, shade.hp: 0}
    steps:
      # Ada misses the goblin, and Bo deals it 6 + 1.
      - run: battle
        with: {kind: goblin, n: 1}
        dice: [1, 10, 6]
        draws: [fighter_5, fighter_5]
        expect: {outcome: won, state: {fighter_5.hp: 0}}

  - name: the party falls
    given: {ada.hp: 3, bo.hp: 0, grub.hp: 0, shade.hp: 0}
    steps:
      - run: battle
        with: {kind: goblin, n: 1}
        dice: [1, 12, 1]
        draws: [fighter_5, ada]
        expect: {outcome: lost, state: {ada.hp: 0, fighter_5.hp: 7}}
