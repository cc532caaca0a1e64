trail: ["gate:porch", "gate:east"]
halls.discards: [gate]
