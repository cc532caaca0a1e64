"""Random play: playtests, and the shrinking of what they find."""
