modules: [incidents]

scenarios:
  - name: исход сценария без листа объявляют игроки, и конверт открывает только победа
    steps:
      - {run: declare_incident, with: {won: true}, expect: {reason: не начат}}
      - {run: pursue_incident, with: {who: vesna}, expect: {reason: не начат}}
      - run: start_incident
        with: {which: epidemic}
        answers: [done]
        expect: {says: [сюжет 905, Совет]}
      - {run: start_incident, with: {which: refugees}, expect: {reason: доиграйте}}
      - run: pursue_incident
        with: {who: vesna}
        answers: [done]
        expect: {says: с листа сценария}
      - run: declare_incident
        with: {won: false}
        expect: {says: проигран, state: {incident: none, opened_envelopes: []}}
      - {run: start_incident, with: {which: epidemic}, answers: [done]}
      - run: declare_incident
        with: {won: true}
        answers: [tokens, medicine, 1, done]
        expect: {state: {opened_envelopes: [envelope_v], storage.medicine: 1}}
      - given: {incident: epidemic}
        run: declare_incident
        with: {won: true}
        expect: {state: {opened_envelopes: [envelope_v]}}

  - name: у каждого сценария свой конверт
    steps:
      - {run: envelope_of, with: {which: blood_on_snow}, expect: {value: envelope_a}}
      - {run: envelope_of, with: {which: refugees}, expect: {value: envelope_b}}
      - {run: envelope_of, with: {which: side_by_side}, expect: {value: envelope_g}}
      - {run: envelope_of, with: {which: you_and_me}, expect: {value: envelope_d}}

  - name: наш сценарий выигрывают пятью уликами, и награда входит в игру
    given: {storage.herbs: 2, vesna.level.misery: 1}
    steps:
      - {run: use_reward, expect: {reason: не вскрыт}}
      - run: start_incident
        with: {which: blood_on_snow}
        answers: [done]
        expect: {state: {incident_clock: 3}}
      - {run: declare_incident, with: {won: true}, expect: {reason: определит его лист}}
      - run: pursue_incident
        with: {who: vesna}
        answers: [neighbours]
        dice: [7]
        expect: {state: {incident_progress: 1}}
      - {run: pursue_incident, with: {who: vesna}, expect: {reason: ничего не разузнает}}
      - run: pursue_incident
        with: {who: milosh}
        answers: [tracks]
        dice: [7]
        expect: {state: {incident_progress: 3, milosh.level.fatigue: 1}}
      - run: pursue_incident
        with: {who: goran}
        answers: [tracks]
        dice: [3]
        expect: {state: {incident_progress: 3, goran.level.wounds: 1}}
      - {given: {phase: dawn}, run: next_phase, draws: [base_event], answers: [done]}
      - {run: next_phase}
      - run: pursue_incident
        with: {who: goran}
        answers: [bribe]
        expect: {state: {incident_progress: 4, storage.raw_food: 1}}
      - run: pursue_incident
        with: {who: milosh}
        answers: [tracks]
        dice: [6]
        expect: {state: {incident_progress: 4}}
      - run: pursue_incident
        with: {who: vesna}
        answers: [neighbours]
        dice: [1]
        expect:
          says: Сумка фельдшера
          state: {incident: none, opened_envelopes: [envelope_a], vesna.level.misery: 0}
      - run: use_reward
        with: {who: vesna}
        answers: [goran]
        expect: {state: {goran.level.wounds: 0, storage.herbs: 1}}
      - {run: use_reward, with: {who: milosh}, expect: {reason: уже пользовались}}

  - name: наш сценарий проигрывают на третьем рассвете, а бинты дают отсрочку
    given: {storage.bandages: 1}
    steps:
      - {run: start_incident, with: {which: blood_on_snow}, answers: [done]}
      - given: {phase: night_raid}
        run: next_phase
        answers: [done, yes]
        expect: {state: {incident_clock: 3, storage.bandages: 0}}
      - given: {phase: night_raid}
        run: next_phase
        answers: [done]
        expect: {state: {incident_clock: 2}}
      - given: {phase: night_raid}
        run: next_phase
        answers: [done]
        expect: {state: {incident_clock: 1}}
      - given: {phase: night_raid}
        run: next_phase
        answers: [done]
        expect:
          says: проигран
          state: {incident: none, opened_envelopes: [], goran.level.misery: 1}

  - name: с гибелью группы сценарий проигран
    given: {incident: you_and_me}
    steps:
      - run: raise_all
        with: {team: [vesna, milosh, goran], condition: illness, amount: 4}
        expect: {state: {incident: none, opened_envelopes: []}}

  - name: ушедшим не до сценария и не до награды
    given: {incident: epidemic, opened_envelopes: [envelope_a], goran.whereabouts: away_until_dusk}
    steps:
      - {run: pursue_incident, with: {who: goran}, expect: {reason: кто в убежище}}
      - {run: use_reward, with: {who: goran}, expect: {reason: хранится в убежище}}
