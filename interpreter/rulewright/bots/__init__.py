"""Players that need no person.

bot        what a bot is, and the one that plays at random
options    the answers that a question allows, numbered
strategy   a bot that follows a pack's `prefer` lines
search     a bot that looks ahead, in worlds that `determinization` guesses from what its seat
           knows of the state (`information_sets`) and has seen of the move (`sightings`)
specs      a bot as somebody names it: `hold_at n=25`
trail      the dice and answers of one move, and going back on a refusal
match      whole games among bots
seating    bots in a live game
"""
