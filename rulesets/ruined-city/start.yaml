# Первый день в убежище. Троих жильцов придумали мы.

phase: day_actions
storage: {raw_food: 3}
usual_cards: {near: 14, mid: 12, far: 10}

Character:
  vesna: {name: Весна, empathy: 7, card: base_character}
  milosh: {name: Милош, empathy: 4, card: base_character}
  goran: {name: Горан, empathy: 2, card: base_character}
