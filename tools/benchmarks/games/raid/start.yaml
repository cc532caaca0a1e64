Ship:
  gull: {name: Gull, hull: 14, guns: 3, speed: 4}
  heron: {name: Heron, hull: 18, guns: 4, speed: 2}
  tern: {name: Tern, hull: 10, guns: 2, speed: 6}
