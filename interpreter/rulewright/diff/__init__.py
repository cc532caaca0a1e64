"""What a homebrew pack changes: its declarations, and the odds of the moves that it bears on."""
