Character:
  siren: {preset: siren}
gleb.abilities: [daredevil]
