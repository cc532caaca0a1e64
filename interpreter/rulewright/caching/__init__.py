"""Not doing the same work twice. A result is the same with every cache, or with none.

`disk` keeps results between runs in the user's folder, under `keys` made of all that went into
them, as `pickles` of our own data classes. `memory` keeps what was read from each file within one
process, so that an editor pays only for the file that changed.
"""
