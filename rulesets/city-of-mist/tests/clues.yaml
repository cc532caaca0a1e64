scenarios:
  - name: Улика покупает один вопрос и остаётся, если ответа нет
    given:
      vera.clues: {lead: {method: осмотр, source: склад, amount: 1}}
    steps:
      - {run: spend_clue, with: {hero: vera, question: "Кто?"}, answers: [[], no], expect: {state: {lead.amount: 1}}}
      - {run: spend_clue, with: {hero: vera, question: "Когда?"}, answers: [[], yes, ночью], expect: {state: {lead.amount: 0, facts: ["Когда? — ночью"]}}}
      - {run: spend_clue, with: {hero: vera}, expect: {reason: Таких Улик нет}}

  - name: на вопрос о герое отвечает его игрок
    given:
      vera.clues: {lead: {method: расспросы, source: Глеб, amount: 2, murky: true}}
    steps:
      - {run: spend_clue, with: {hero: vera, question: "Где ты был?"}, answers: [gleb], expect: {question: {by: gleb}}}
      - {run: spend_clue, with: {hero: vera, question: "Где ты был?"}, answers: [gleb, yes, у реки], expect: {says: полуправда, state: {lead.amount: 1}}}

  - name: устаревшие Улики и Заряды пропадают, и к источнику можно вернуться
    given:
      vera.clues: {lead: {method: осмотр, source: склад, amount: 2}}
      vera.juice: {light: {method: свет, amount: 1}}
    steps:
      - {run: lapse, answers: [[light], [lead]], expect: {state: {vera.clues: [], vera.juice: []}}}
      - {run: investigate, with: {hero: vera, method: осмотр, source: склад, power: 1}, dice: [5, 5], expect: {state: {vera.clues: [{amount: 1}]}}}
