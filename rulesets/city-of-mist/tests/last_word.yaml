# Последнее слово за Мастером.
brisk: yes
scenarios:
  - name: вычеркнутый тег не даёт ни Силы, ни взрывного приёма, ни Укрепления
    steps:
      - run: hit_with_all_youve_got
        with: {hero: vera, target: collector, tags: [flare, badge]}
        answers: ["Какие теги мешают": [flare], [cover, collateral], ушиб]
        dice: [6, 6]
        expect: {outcome: strong, state: {collector.statuses: [{tier: 1}], firebird.attention: 0}}

  - name: неподходящий тег не сжечь
    steps:
      - run: take_the_risk
        with: {hero: vera, burning: badge}
        answers: {"помогает этому": no}
        dice: [3, 3]
        expect: {outcome: miss, state: {badge.burnt: false}}

  - name: покупка не по методу ничего не стоит
    given:
      vera.juice: [{method: лечение, amount: 2, grade: explosive}]
      shared_tags: {wall: {name: стена, kind: permanent}}
    steps:
      - run: spend_juice
        with: {hero: vera}
        answers: [remove_permanent, "подходит к методу": no, []]
        expect: {state: {vera.juice: [{amount: 2, grade: explosive}], shared_tags: [wall]}}

  - name: статусы цели могут сказаться и в скрытности
    given: {collector.statuses: {drunk: {name: пьян, spectrum: sway, tier: 2}}}
    steps:
      - run: sneak_around
        with: {hero: nina, tags: []}
        answers: {"Есть ли цель": [collector], helpful: [drunk]}
        dice: [4, 4]
        expect: {outcome: strong}

  - name: свои статусы сказываются сами, а статусы цели — нет
    given:
      vera.statuses: [{name: рана, spectrum: harm, tier: 3}, {name: в засаде, spectrum: edge, tier: 1}]
      collector.statuses: [{name: пьян, spectrum: sway, tier: 2}]
    steps:
      - {run: weigh_statuses, with: {hero: vera, target: collector}, expect: {value: -2}}

  - name: полезный статус пятого уровня из действия не выводит
    steps:
      - {run: give_status, with: {victim: vera, tier: 5, name: окрылена}, answers: [no]}
      - {run: out_of_action, with: {who: vera}, expect: {value: false}}
      - {run: give_status, with: {victim: collector, tier: 5, name: в ударе}, answers: {"во вред": no}}
      - {run: out_of_action, with: {who: collector}, expect: {value: false}}
      - {run: correct, answers: [welcome, status_2, no]}
      - {run: out_of_action, with: {who: collector}, expect: {value: true}}

  - name: рана во вред, даже если её приняли добровольно
    steps:
      - {run: give_status, with: {victim: vera, tier: 5, name: Раны}, answers: [no], expect: {says: выбывает}}

  - name: те же теги годятся для другого источника, но не для того же
    steps:
      - {run: investigate, with: {hero: vera, method: осмотр, source: склад, tags: [ashes]}, dice: [1, 1]}
      - {run: investigate, with: {hero: vera, method: осмотр, source: машина, tags: [ashes]}, dice: [5, 5], expect: {outcome: strong}}
      - {run: investigate, with: {hero: vera, method: осмотр, source: склад, tags: [ashes]}, expect: {reason: уже был}}

  - name: те же теги годятся против другой цели, но не против той же
    given: {Character: {thug: {name: Громила}}}
    steps:
      - {run: hit_with_all_youve_got, with: {hero: vera, target: collector, tags: [flare]}, dice: [1, 1]}
      - {run: hit_with_all_youve_got, with: {hero: vera, target: thug, tags: [flare]}, dice: [1, 1]}
      - {run: hit_with_all_youve_got, with: {hero: vera, target: collector, tags: [flare]}, expect: {reason: уже был}}

  - name: защита после промаха связана с ним
    steps:
      - {run: take_the_risk, with: {hero: vera, tags: [flare]}, dice: [1, 1]}
      - {run: face_danger, with: {hero: vera, tier: 1, name: ушиб, tags: [flare]}, answers: [yes], expect: {reason: один раз}}

  - name: Идентичность или Тайна есть и у командной, и у дополнительной темы
    steps:
      - {run: make_a_hard_choice, with: {hero: nina, theme: bureau}, answers: [sacrifice], expect: {state: {bureau.attention: 1}}}
      - {run: end_of_the_road, with: {hero: nina, theme: moped}, answers: [reword, Пора продать.], expect: {state: {moped.motto: Пора продать.}}}
      - {given: {moped.is_mystery: true}, run: make_a_hard_choice, with: {hero: nina, theme: moped}, expect: {state: {moped.strain: 1}}}
