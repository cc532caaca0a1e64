Fighter:
  brand: {name: Brand, foe: no, ac: 16, hp: 12, init: 1, hit: 5, save: 4, damage: d8, plus: 3}
  wren: {name: Wren, foe: no, ac: 14, hp: 9, init: 3, hit: 5, save: 1, damage: d8, plus: 3}
  ode: {name: Ode, foe: no, ac: 16, hp: 10, hit: 4, save: 2, damage: d6, plus: 2}
