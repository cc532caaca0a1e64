"""What `rulewright explain` says of each code: its meaning, and a wrong and a right example."""
