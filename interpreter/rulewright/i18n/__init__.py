"""Text for people: messages with placeholders, plural rules, and rendering in a language."""
