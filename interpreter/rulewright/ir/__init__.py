"""Programs as data: types, the checker's typed tree, and the core that it is lowered to."""
