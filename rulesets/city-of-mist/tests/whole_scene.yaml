scenarios:
  - name: ночь на складе конфиската, от начала встречи до титров
    steps:
      - {run: start_session}
      - {run: give_tag, with: {name: темнота, kind: ongoing, owner: none}}

      # Нина проводит всех внутрь: 2 тега за, недосып против, 3 + 3 + 1 = 7.
      - {run: pass_spotlight, with: {hero: nina}}
      - run: sneak_around
        answers: [[yards, темнота], [sleepless], [], sense, скрип петель]
        dice: [3, 3]
        expect: {outcome: weak, state: {courier.attention: 1, facts.size: 1}}

      # Глеб слушает водосток, Вера помогает: 2 тега и статус 1, 5 + 4 + 3 = 12.
      - {run: pass_spotlight, with: {hero: gleb}}
      - run: investigate
        answers: [
          слушает, водосток, [whispers, cellars], [],
          vera, help, при свете, edge, [], [при свете-1 (врем.)],
          книга долгов лежит в сейфе,
        ]
        dice: [5, 4]
        expect: {outcome: dynamite, state: {gleb.clues: [{amount: 3}], gleb.statuses: [], vera.help.gleb: 0}}
      - run: spend_clue
        with: {hero: gleb, question: "Кто сторожит сейф?"}
        answers: [[], yes, сам Взыскатель]
        expect: {state: {gleb.clues: [{amount: 2}]}}

      # Глеб пускает воду: 2 тега, 4 + 4 + 2 = 10. Два Заряда дают лужу надолго.
      - run: change_the_game
        answers: [потоп, [], [current, wrench], [], []]
        dice: [4, 4]
        expect: {outcome: strong, state: {gleb.juice: [{amount: 2, grade: improved}]}}
      - run: spend_juice
        with: {hero: gleb}
        answers: [create_tag, yes, [prolong], скользкий пол, no]
        expect: {state: {gleb.juice: [], shared_tags.2.kind: ongoing}}

      # Взыскатель бьёт Нину. 1 тег, 3 + 4 + 1 = 8: от третьего уровня остаётся второй.
      - run: attack
        with: {victim: nina, tier: 3, name: перелом}
        answers: [harm, yes, [], [knots], no, [], [], ушиб]
        dice: [3, 4]
        expect: {state: {nina.statuses: [{name: ушиб, tier: 2}]}}

      # Вера бьёт: 3 тега, слабость, 3 + 3 + 2 = 8. Без укрытия она получает ответ и промахивается.
      - {run: pass_spotlight, with: {hero: vera}}
      - run: hit_with_all_youve_got
        answers: [
          collector, [flare, ember, скользкий пол], [glow], [],
          better, [], обожжён, harm,
          2, в долгу, sway, yes, [], [], [], [], [],
        ]
        dice: [3, 3, 2, 3]
        expect:
          outcome: weak
          state: {collector.statuses: [{tier: 3}], vera.statuses: [{tier: 2}], firebird.attention: 1, mc_moves: 0}
      - run: hit_with_all_youve_got
        with: {target: collector, tags: [flare, ember, скользкий пол]}
        answers: [[]]
        expect: {reason: уже был}

      # Она сжигает вспышку. Ожог цели помогает, долг мешает: Сила 3 + 3 − 2 = 4, итог 11.
      - run: hit_with_all_youve_got
        with: {target: collector, burning: flare}
        answers: [[], yes, [], [обожжён-3], [в долгу-2], [cover, better], [], в пламени, harm]
        expect:
          outcome: strong
          says: выбывает
          state: {collector.statuses: [{name: в пламени, tier: 5}], flare.burnt: true}
      - {run: attack, expect: {reason: дееспособный}}

      - {run: start_scene, answers: [[], [темнота, скользкий пол]], expect: {state: {shared_tags: []}}}
      - {run: downtime, with: {hero: vera}, answers: [recover, no], expect: {state: {flare.burnt: false}}}
      - {run: downtime, with: {hero: nina}, answers: [heal, by_tags, [knots, van], no], expect: {state: {nina.statuses: []}}}
      - run: session_end
        answers: [[growth], [growth], [growth, bond], vera, help]
        expect: {state: {bureau.attention: 0, bureau.improvements: 1, nina.help.vera: 1}}
