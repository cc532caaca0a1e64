scenarios:
  - name: особое улучшение берут один раз, и работает оно с тегом своей темы
    given: {inspector.improvements: 2}
    steps:
      - {run: improve_theme, with: {hero: vera}, answers: [special, trained_eye], expect: {state: {inspector.abilities: [trained_eye]}}}
      - {run: improve_theme, with: {hero: vera}, answers: [special, trained_eye], expect: {reason: уже есть}}
      - {run: investigate, with: {hero: vera, method: осмотр, source: зола, tags: [ashes], power: 1}, dice: [4, 4], expect: {state: {vera.clues: [{amount: 2}]}}}
      - {run: investigate, with: {hero: vera, method: допрос, source: сосед, tags: [stern], power: 1}, dice: [5, 4], expect: {state: {vera.clues.2.amount: 1}}}

  - name: запас возвращает один тег за встречу
    given: {inspector.abilities: [in_reserve]}
    steps:
      - {run: draw_on_reserve, expect: {reason: Сожжённых тегов нет}}
      - {given: {ashes.burnt: true, badge.burnt: true}, run: draw_on_reserve, with: {tag: ashes}, expect: {state: {ashes.burnt: false}}}
      - {run: draw_on_reserve, expect: {reason: уже потрачен}}
