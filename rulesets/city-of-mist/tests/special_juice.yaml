brisk: yes
given:
  vera.juice: {feather: {method: quill, amount: 4, grade: explosive}}
scenarios:
  - name: особое улучшение одно на весь запас
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [create_tag, [lasting], [], факел, create_tag]
        expect: {question: {options: [scale, prolong, hide, other]}}

  - name: особое улучшение убирает постоянный тег
    given: {collector.story: {cane: {name: трость, kind: permanent}}}
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [remove_permanent, []], expect: {state: {collector.story: [], feather: {amount: 2, grade: improved}}}}

  - name: тег, который уже в игре, становится постоянным
    given: {shared_tags: {fog: {name: дым, kind: temporary}}}
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [make_permanent, []], expect: {state: {fog.kind: permanent, vera.lasting_tags: [fog], feather.amount: 3}}}

  - name: статус становится постоянным
    given: {collector.statuses: {burn: {name: ожог, spectrum: harm, tier: 2}}}
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [make_permanent, []], expect: {state: {burn.duration: permanent, vera.lasting_statuses: [burn]}}}

  - name: став постоянным, статус складывается с прежним постоянным
    given:
      collector.statuses:
        burn: {name: ожог, spectrum: harm, tier: 2}
        scar: {name: шрам, spectrum: harm, tier: 2, duration: permanent}
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [make_permanent, []], expect: {state: {collector.statuses: [scar], scar.tier: 3}}}

  - name: тег, скрытый в Тумане, предлагают только создателю
    given: {gleb.juice: [{method: вода, amount: 1}]}
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [create_tag, [mist], [], лаз, is_own: no, []]}
      - {run: sneak_around, with: {hero: gleb, tags: [лаз]}, expect: {reason: назвать нельзя}}
      - {run: spend_juice, with: {hero: gleb}, expect: {question: {options: [create_tag, burn_power, give_status, mark_object]}}}
      - {run: sneak_around, with: {hero: vera, tags: [лаз]}, dice: [4, 5], expect: {outcome: strong}}

  - name: о статусе, скрытом в Тумане, не спрашивают, и другим его не снять
    steps:
      - {run: spend_juice, with: {hero: vera}, answers: [give_status, [mist], [], gleb, 1, помечен, []], expect: {state: {gleb.statuses: [{tier: 1, extras: [mist]}]}}}
      - given: {gleb.juice: [{method: вода, amount: 1}]}
        run: spend_juice
        with: {hero: gleb}
        expect: {question: {options: [create_tag, burn_power, give_status, mark_object]}}
