scenarios:
  - name: действует тот, кто в центре внимания, а защищаться можно всем
    steps:
      - {run: pass_spotlight, with: {hero: gleb}, expect: {state: {spotlight: gleb}}}
      - {run: take_the_risk, with: {hero: vera, power: 0}, expect: {reason: в центре внимания}}
      - {run: flashback, with: {hero: vera}, expect: {reason: не очередь}}
      - {run: follow_plan, with: {hero: vera}, expect: {reason: не очередь}}
      - {run: stop_holding_back, with: {hero: vera}, expect: {reason: не очередь}}
      - {run: take_the_risk, with: {power: 0}, dice: [5, 5], expect: {says: Глеб Омутов}}
      - {run: face_danger, with: {hero: vera, tier: 1, name: ушиб, spectrum: harm, power: 0}, answers: [yes], dice: [5, 5]}
      - {run: pass_spotlight, with: {hero: none}, expect: {state: {spotlight: none}}}

  - name: план идёт по одному приёму, пока Мастер не прервёт его
    steps:
      - {run: follow_plan, with: {hero: gleb}, expect: {reason: плана нет}}
      - {run: make_plan, with: {hero: gleb}, answers: [sneak_around, take_the_risk, investigate, []]}
      - {run: follow_plan, with: {hero: gleb}, answers: [[], [], [], yes], dice: [5, 5], expect: {state: {gleb.plan: [take_the_risk, investigate]}}}
      - {run: follow_plan, with: {hero: gleb}, answers: [[], [], [], no], dice: [1, 1], expect: {state: {gleb.plan: [], mc_moves: 1}}}

  - name: шагом плана бывает любой основной приём, и только он
    steps:
      - {run: make_move, with: {hero: gleb, move: change_the_game}, expect: {question: {text: Каким методом}}}
      - {run: make_move, with: {hero: gleb, move: convince}, expect: {question: {text: Кого убеждают}}}
      - {run: make_move, with: {hero: gleb, move: face_danger}, expect: {question: {text: статус грозит}}}
      - {run: make_move, with: {hero: gleb, move: go_toe_to_toe}, expect: {question: {text: Кто противник}}}
      - {run: make_move, with: {hero: gleb, move: hit_with_all_youve_got}, expect: {question: {text: Кто цель}}}
      - {run: make_move, with: {hero: gleb, move: investigate}, expect: {question: {text: Каким методом}}}
      - {run: make_move, with: {hero: gleb, move: downtime}, expect: {reason: не основной приём}}
