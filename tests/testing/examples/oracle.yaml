# For docs/examples/oracle.
scenarios:
  - name: the weather at the edges of its bands
    steps:
      - {run: weather, dice: [3, 3], expect: {value: Rain}}
      - {run: weather, dice: [3, 4], expect: {value: Fog}}
      - {run: weather, dice: [4, 5], expect: {value: Fog}}
      - {run: weather, dice: [4, 6, 3], expect: {value: 3 days of sun}}

  - name: a modifier is added, and past the end takes the nearest row
    steps:
      - {run: weather, with: {modifier: 1}, dice: [3, 3], expect: {value: Fog}}
      - {run: weather, with: {modifier: -5}, dice: [1, 1], expect: {value: Rain}}

  - name: three faces of four are wolves
    steps:
      - {run: beast, dice: [3], expect: {value: wolves}}
      - {run: beast, dice: [4], expect: {value: boars}}

  - name: the spreadsheet's rows, where 00 is 100
    steps:
      - {run: encounter, dice: [01], expect: {value: An empty road}}
      - {run: encounter, dice: [08], expect: {value: An empty road}}
      - {run: encounter, dice: [41, 2, 3, 4], expect: {value: 5 boars}}
      - {run: encounter, dice: [95], expect: {value: "A pedlar, glad of company"}}
      - {run: encounter, dice: [00], expect: {value: The toll-keeper's ghost}}

  - name: one good omen makes a quiet day
    steps:
      - {run: travel, dice: [1, 1, 5, 4, 1], expect: {outcome: quiet, says: Rain}}

  - name: in haste it takes more, and something is met
    steps:
      - run: travel
        with: {haste: 2}
        dice: [6, 6, 2, 5, 6, 4, 75, 4, 4, 1]
        expect: {outcome: met, says: [2 days of sun, 8 wolves]}
