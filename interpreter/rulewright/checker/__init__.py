"""ASTs to one linked, type-checked program, or to diagnostics.

`checker.analyse` runs the passes: `linking` gives every declaration its place, `declarations`
resolves the types of fields and signatures, and `routines` and `cards` check the bodies. Every
module is checked whether it is on or off; a `Selection` then decides what a given game uses.

An expression that is wrong gets the type UNKNOWN, which fits everywhere, so one mistake is
reported once. The modules that check expressions and statements call each other, as the
grammar's rules do; no others import in a circle. Nothing here touches files or clocks.
"""
