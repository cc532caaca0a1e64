scenarios:
  - name: обратный кадр бывает раз за встречу у каждого героя
    steps:
      - {run: flashback, with: {hero: vera}, answers: [backstory, juice, старый долг], expect: {state: {vera.juice: [{amount: 1}]}}}
      - {run: flashback, with: {hero: vera}, expect: {reason: уже был}}
      - {run: flashback, with: {hero: gleb}, answers: [backstory, clue, память, детство], expect: {state: {gleb.clues: [{amount: 1}]}}}
      - {run: start_session, answers: [[], []]}
      - {run: flashback, with: {hero: vera}, answers: [backstory, []], expect: {state: {vera.juice.size: 1, vera.clues: []}}}

  - name: приём из обратного кадра действует сейчас
    steps:
      - run: flashback
        with: {hero: nina}
        answers: [past_move, change_the_game, тайник, [yards, thread], [], []]
        dice: [4, 4]
        expect: {state: {nina.juice: [{method: тайник, amount: 2, grade: improved}]}}

  - name: передышка даёт Укрепление, Улики или Заряды
    steps:
      - {run: downtime, with: {hero: nina}, answers: [live], expect: {question: {options: [courier, moped]}}}
      - {run: downtime, with: {hero: nina}, answers: [live, moped, no], expect: {state: {moped.attention: 1}}}
      - {run: downtime, with: {hero: nina}, answers: [work, слежка, склад, no], expect: {state: {nina.clues: [{amount: 3}]}}}
      - {run: downtime, with: {hero: nina}, answers: [explore, сон, нить, no], expect: {state: {ariadne.attention: 1, nina.clues.2.amount: 1}}}
      - {run: downtime, with: {hero: nina}, answers: [prepare, запасы, no], expect: {state: {nina.juice: [{amount: 3, grade: improved}]}}}

  - name: передышка возвращает все свои теги силы и может стать сценой
    given: {flare.burnt: true, badge.burnt: true, van.burnt: true, vera.unseen: true}
    steps:
      - run: downtime
        with: {hero: vera}
        answers: [recover, yes]
        expect: {state: {flare.burnt: false, badge.burnt: false, van.burnt: true, vera.unseen: false}}

  - name: передышка понижает продолжительные статусы
    given:
      vera.statuses:
        cut: {name: рана, spectrum: harm, tier: 4}
        curse: {name: проклята, spectrum: sway, tier: 2, duration: permanent}
    steps:
      - {run: downtime, with: {hero: vera}, answers: [heal, as_told, [cut], 1, no], expect: {state: {cut.tier: 3}}}
      - {run: downtime, with: {hero: vera}, answers: [heal, by_tags, [ember, stern], no], expect: {state: {cut.tier: 1, curse.tier: 2}}}

  - name: в конце встречи каждый игрок отвечает на один, два или три вопроса
    given:
      van.burnt: true
      Character: {newcomer: {name: Новенький, player: true}}
    steps:
      - run: session_end
        answers: [
          [growth, bond, strain], recover, nina, help, sister, Одиночка,
          [growth],
          [bond], gleb, hurt,
          vera, help,
        ]
        expect:
          state:
            {van.burnt: false, vera.help.nina: 1, sister.notes: [Одиночка], bureau.attention: 1, nina.hurt.gleb: 1, newcomer.help.vera: 1}

  - name: одинокому герою без тем отвечать не на что
    given: {vera.player: false, gleb.player: false, nina.player: false, collector.player: true}
    steps:
      - {run: session_end, expect: {says: не на что}}
