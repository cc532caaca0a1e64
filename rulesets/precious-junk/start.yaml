# 沈んだ天文台で「星の羅針盤」を探す一行。場面の途中で、チヨだけは船に残っている。

playing: true
scene_open: true
key_player: akane

Skill:
  climbing: {name: 身のこなし, ability: adventure}
  bluffing: {name: はったり, ability: ambition}
  machines: {name: からくり, ability: civilization}
  lore: {name: 伝承, ability: world}
  trading: {name: 商談, ability: wealth}
  hunch: {name: 山勘, ability: luck}

Character:
  akane:
    name: アカネ
    gender: female
    abilities: {adventure: 4, ambition: 2, civilization: 2, world: 3, wealth: 1, luck: 3}
    present: true
    hand: [hearts_5, diamonds_12, spades_7]
    bank: [clubs_2]
    met: {ren: true, chiyo: true, genzo: true}
  ren:
    name: レン
    gender: male
    abilities: {adventure: 2, ambition: 4, civilization: 3, world: 1, wealth: 3, luck: 2}
    present: true
    hand: [clubs_7, joker_1]
    met: {akane: true}
  souta:
    name: ソウタ
    gender: male
    abilities: {adventure: 3, ambition: 1, civilization: 4, world: 2, wealth: 2, luck: 3}
    life: 4
    present: true
    hand: [hearts_9, spades_13]
  chiyo:
    name: チヨ
    gender: female
    abilities: {adventure: 1, ambition: 3, civilization: 2, world: 4, wealth: 4, luck: 1}
    hand: [hearts_1, diamonds_3]
    met: {akane: true}
  kurogane:
    name: 盗掘団の頭クロガネ
    gender: male
    player: false
    abilities: {adventure: 3, ambition: 4, civilization: 2, world: 2, wealth: 3, luck: 1}
    present: true
  genzo:
    name: 灯台守のゲンゾウ
    gender: male
    player: false
    abilities: {adventure: 1, ambition: 1, civilization: 3, world: 4, wealth: 1, luck: 2}
    life: 3
    met: {akane: true}
