"""What each built-in function does, in a line."""

from __future__ import annotations

from rulewright.i18n.phrase import tr

NOTES = {
    "sum": tr("The total of the numbers."),
    "size": tr("How many items the list has."),
    "highest": tr("The highest number, or 0 if there are none."),
    "lowest": tr("The lowest number, or 0 if there are none."),
    "keep_highest": tr("A pool of the `n` highest dice."),
    "keep_lowest": tr("A pool of the `n` lowest dice."),
    "count": tr("How many items are that one, or are in that range or list."),
    "min": tr("The least of the numbers."),
    "max": tr("The greatest of the numbers."),
    "divide_up": tr("`a / b`, rounded up."),
    "abs": tr("The number without its sign."),
    "any": tr("Whether the list has items; for a list of `bool`, whether one is true."),
    "all": tr("Whether every item is true."),
    "first": tr("The first item, or `none` for an empty list."),
    "last": tr("The last item, or `none` for an empty list."),
    "reversed": tr("The items from last to first."),
    "distinct": tr("The items, each only once."),
    "flatten": tr("One list of the items of all the lists."),
    "join": tr("One pool of all their dice."),
    "reroll": tr("The pool with those faces rolled again, once."),
    "random": tr("One item by chance. An empty list refuses the move."),
    "roll": tr("Rolls `n` dice with those faces. `roll(…)` also takes a table, or dice."),
    "copy": tr("A new entity with the same fields. Its zones are empty."),
    "draw": tr("A card from the deck's pile, or a list of `n` cards."),
    "discard": tr("Moves the cards to their deck's discards."),
    "put_back": tr("Shuffles the cards into their deck's pile."),
    "put_on_top": tr("Lays the cards on their deck's pile, to be drawn next."),
    "take_out": tr("Takes the cards out of the game."),
    "shuffle": tr("Shuffles the deck's discards back into its pile."),
    "spots": tr("A tile's sides and spots, in the order written."),
    "entrances": tr("The sides of the tile that fit that side."),
    "ways": tr("Each way on from the end of the trail, as a list of spots that ends at a side."),
    "laid": tr("The tiles that the trail has entered, in order."),
    "tile_map": tr("A text that shows the trail's tiles, where it ends, and the ways on."),
}
