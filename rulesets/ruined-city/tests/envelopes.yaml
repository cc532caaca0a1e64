scenarios:
  - name: награда из конверта остаётся в игре и без сценариев
    given: {opened_envelopes: [envelope_a], storage.herbs: 1, goran.level.wounds: 2}
    steps:
      - run: use_reward
        with: {who: vesna}
        answers: [goran]
        expect: {state: {goran.level.wounds: 1, storage.herbs: 0}}

  - name: пока конверт закрыт, награды нет
    steps:
      - {run: use_reward, expect: {reason: не вскрыт}}
  - name: награду за сценарий из прошлой партии можно внести в новую
    given: {storage.herbs: 1, goran.level.wounds: 2}
    steps:
      - run: correct
        answers: [envelopes, [envelope_a, envelope_v]]
        expect: {state: {opened_envelopes: [envelope_a, envelope_v]}}
      - run: use_reward
        with: {who: vesna}
        answers: [goran]
        expect: {state: {goran.level.wounds: 1}}
