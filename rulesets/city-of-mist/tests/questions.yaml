# Что и в каком порядке предлагают вопросы, и крайние числа, которые они принимают.

scenarios:
  - name: цели идут начиная с персонажей Мастера
    steps:
      - {run: convince, with: {hero: vera}, expect: {question: {options: [collector, gleb, nina]}}}

  - name: цель удара не предлагают второй раз
    steps:
      - {run: second_targets, with: {hero: vera, target: collector}, expect: {question: {options: [gleb, nina]}}}
      - {run: hit_with_all_youve_got, with: {hero: vera, target: collector, power: 0, dynamite: true}, dice: [6, 6], answers: [protect], expect: {question: {options: [gleb, nina]}}}
      - {run: hit_with_all_youve_got, with: {hero: vera, target: collector, power: 0, dynamite: true}, dice: [6, 6], answers: [devastate], expect: {question: {by: mc, options: [gleb, nina]}}}

  - name: по листу приёмов тоже не предлагают ни цель второй раз, ни самого героя
    modules: [sheet_readings]
    steps:
      - {run: second_targets, with: {hero: vera, target: gleb}, expect: {question: {options: [collector, nina]}}}
      - {run: pick_complication, with: {hero: vera}, expect: {question: {options: [gleb, nina]}}}

  - name: себе не помогают, не мешают и не отвечают
    given: {vera.clues: [{method: осмотр, source: склад, amount: 1}]}
    steps:
      - {run: help, with: {helper: vera}, expect: {question: {options: [gleb, nina]}}}
      - {run: hurt, with: {helper: vera}, expect: {question: {options: [gleb, nina]}}}
      - {run: let_others_meddle, with: {hero: vera}, expect: {question: {by: mc, options: [gleb, nina]}}}
      - {run: spend_clue, with: {hero: vera, question: "Кто?"}, expect: {question: {options: [gleb, nina]}}}
      - {run: look_back, with: {hero: vera}, answers: [[bond]], expect: {question: {options: [gleb, nina]}}}
      - {run: correct, answers: [points, vera], expect: {question: {options: [gleb, nina]}}}

  - name: уже взрывной приём второй раз не открывают
    given: {firebird.improvements: 1}
    steps:
      - run: improve_theme
        with: {hero: vera}
        answers: [dynamite_move]
        expect: {question: {options: [change_the_game, convince, face_danger, go_toe_to_toe, investigate, sneak_around, take_the_risk]}}
      - run: unlock_dynamite
        with: {hero: nina}
        expect: {question: {options: [change_the_game, convince, face_danger, go_toe_to_toe, hit_with_all_youve_got, investigate, take_the_risk]}}

  - name: тег истории бывает трёх видов
    steps:
      - {run: give_tag, with: {name: туман}, expect: {question: {options: [temporary, ongoing, permanent]}}}

  - name: третья цена тоже попадает в выбор
    steps:
      - run: take_the_risk
        with: {hero: vera, power: 0}
        dice: [3, 4]
        answers: [status, ссадина, 1, harm]
        expect: {says: Трюк удаётся, state: {vera.statuses: [{name: ссадина, tier: 1}], facts: []}}

  - name: исправляют только то, что есть, а очки — пока героев хотя бы двое
    steps:
      - {run: remove_character, with: {who: nina}}
      - {run: correct, expect: {question: {options: [tag, theme, juice, clues, points, name, mc_moves]}}}
      - {run: remove_character, with: {who: gleb}}
      - {run: correct, expect: {question: {options: [tag, theme, juice, clues, name, mc_moves]}}}

  - name: исправления принимают и ноль, и наибольшее число
    given:
      vera.juice: {light: {method: свет, amount: 1}}
      vera.clues: {found: {method: осмотр, source: склад, amount: 1}}
    steps:
      - {run: correct, answers: [theme, sister, 2, 2, 99], expect: {state: {sister: {attention: 2, strain: 2, improvements: 99}}}}
      - {run: correct, answers: [theme, sister, 0, 0, 0], expect: {state: {sister: {attention: 0, strain: 0, improvements: 0}}}}
      - {run: correct, answers: [points, vera, gleb, 99, 99], expect: {state: {vera.help.gleb: 99, vera.hurt.gleb: 99}}}
      - {run: correct, answers: [points, vera, gleb, 0, 0], expect: {state: {vera.help.gleb: 0, vera.hurt.gleb: 0}}}
      - {run: correct, answers: [mc_moves, 99], expect: {state: {mc_moves: 99}}}
      - {run: correct, answers: [mc_moves, 0], expect: {state: {mc_moves: 0}}}
      - {run: correct, answers: [juice, vera, light, 99, plain], expect: {state: {light.amount: 99}}}
      - {run: correct, answers: [juice, vera, light, 0, plain], expect: {state: {vera.juice: []}}}
      - {run: correct, answers: [clues, vera, found, 99], expect: {state: {found.amount: 99}}}
      - {run: correct, answers: [clues, vera, found, 0], expect: {state: {found.amount: 0}}}

  - name: на первом и шестом уровне делений нет, и о них не спрашивают
    given: {collector.statuses: {cut: {name: рана, spectrum: harm, tier: 3, pips: 2}}}
    steps:
      - {run: correct, answers: [status, 6, прах], expect: {state: {cut: {tier: 6, pips: 0}}}}
      - {run: correct, answers: [status, 5, 4, рана], expect: {state: {cut: {tier: 5, pips: 4}}}}
      - {run: correct, answers: [status, 1, царапина], expect: {state: {cut: {tier: 1, pips: 0}}}}

  - name: у нового героя нет ни статусов, ни очков, ни промахов
    steps:
      - run: add_character
        with: {name: Марк, player: true}
        expect: {state: {character_5: {unseen: false, missed: false, help.vera: 0, hurt.vera: 0}, collector.player: false, mc_moves: 0}}
