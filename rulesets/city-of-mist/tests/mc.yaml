scenarios:
  - name: новый герой входит в командную тему и заводит свою
    steps:
      - {run: add_character, with: {name: Марк, player: true}, expect: {state: {character_5.themes: [bureau]}}}
      - {run: add_character, with: {name: Писарь, player: false}, expect: {state: {character_6.themes: []}}}
      - run: add_theme
        with: {hero: Марк, name: Часовщик, kind: logos}
        answers: [Всему свой срок., лупа, точность, тонкие пальцы, педант]
        expect: {state: {character_5.themes.2: {kind: logos, tags.size: 4}, vera.themes.size: 4}}
      - run: add_theme
        with: {hero: vera, name: Соседи, kind: team}
        answers: [Своих не бросаем., no, а, б, в, г]
        expect: {state: {vera.themes.size: 5, character_5.themes.size: 3, collector.themes: []}}

  - name: персонаж уходит со всем своим, а командная тема остаётся
    given:
      vera.statuses: [{name: ранена, spectrum: harm, tier: 2}]
      vera.story: [{name: топор, kind: ongoing}]
    steps:
      - run: remove_character
        with: {who: vera}
        expect: {state: {Character: [gleb, nina, collector], Status: [], Theme.size: 7, gleb.themes.4: bureau}}

  - name: новая сцена стирает всё, что длилось одну сцену
    given:
      {spotlight: vera, nina.unseen: true, collector.focus: vera, shared_tags: {rain: {name: ливень, kind: ongoing}}}
    steps:
      - {run: take_the_risk, with: {tags: [flare, ember]}, answers: [[], []], dice: [5, 5]}
      - run: start_scene
        answers: [[rain]]
        expect: {state: {spotlight: none, nina.unseen: false, collector.focus: none, shared_tags: [], Attempt: []}}

  - name: от нежеланного статуса можно защититься, а желанный просто ложится
    steps:
      - {run: give_status, with: {victim: vera, tier: 2, name: бодра, spectrum: edge}, answers: [temporary, no], expect: {state: {vera.statuses: [{tier: 2}]}}}
      - {run: give_status, with: {victim: gleb, tier: 2, name: рана, spectrum: harm}, answers: [ongoing, yes], expect: {question: {by: gleb, text: защититься}}}

  - name: внимание противника приковано до конца боя
    given: {collector.focus: vera}
    steps:
      - {run: attack, with: {foe: collector, victim: gleb}, expect: {reason: не тронет}}
      - {run: attack, with: {foe: vera}, expect: {reason: персонаж Мастера}}
      - {run: end_fight}
      - {run: attack, with: {victim: gleb, tier: 2, name: ушиб}, answers: [harm, no], expect: {state: {gleb.statuses: [{tier: 2}]}}}

  - name: прикрытого союзника противник не трогает один свой ход
    given: {collector.spares: [nina]}
    steps:
      - {run: attack, with: {victim: nina}, expect: {reason: не тронет}}
      - {run: hold_back}
      - {run: attack, with: {victim: nina, tier: 1, name: ушиб}, answers: [harm, no], expect: {state: {nina.statuses: [{tier: 1}]}}}

  - name: каждый промах даёт Мастеру один приём
    given: {mc_moves: 4}
    steps:
      - {run: mc_move, answers: [complicate, гаснет свет], expect: {state: {facts: [гаснет свет]}}}
      - {run: mc_move, answers: [status, collector, 1, настороже, edge, ongoing], expect: {state: {collector.statuses: [{tier: 1}]}}}
      - {run: mc_move, answers: [story_tag, темнота, ongoing, []], expect: {state: {shared_tags: [{name: темнота}]}}}
      - {run: mc_move, answers: [burn_tag, van], expect: {state: {van.burnt: true, mc_moves: 0}}}
      - {run: mc_move, expect: {reason: в запасе нет}}

  - name: исправить можно всё, что записано
    given:
      flare.burnt: true
      facts: [лишнее, нужное]
      collector.statuses: {ash: {name: прах, spectrum: harm, tier: 6}}
    steps:
      - {run: correct, answers: [status, 3, 2, ожог], expect: {state: {ash: {tier: 3, pips: 2, name: ожог}}}}
      - {run: correct, answers: [status, 0], expect: {state: {collector.statuses: []}}}
      - {run: correct, answers: [tag, flare, no, вспышка, no], expect: {state: {flare: {name: вспышка, burnt: false}}}}
      - {run: correct, answers: [tag, stern, yes], expect: {state: {sister.tags: [worry]}}}
      - {run: correct, answers: [theme, sister, 2, 1, 1], expect: {state: {sister: {attention: 2, strain: 1, improvements: 1}}}}
      - {run: correct, answers: [juice, vera, свет, 2, improved], expect: {state: {vera.juice: [{amount: 2, grade: improved}]}}}
      - {run: correct, answers: [clues, vera, осмотр, склад, 4], expect: {state: {vera.clues: [{amount: 4}]}}}
      - {run: correct, answers: [points, vera, nina, 2, 1], expect: {state: {vera.help.nina: 2, vera.hurt.nina: 1}}}
      - {run: correct, answers: [name, collector, Мытарь], expect: {state: {collector.name: Мытарь}}}
      - {run: correct, answers: [mc_moves, 2], expect: {state: {mc_moves: 2}}}
      - {run: correct, answers: [facts, [лишнее]], expect: {state: {facts: [нужное]}}}
