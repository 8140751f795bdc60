"""Many plays of one fight, side by side in arrays.

Throughout, `at` is an array of fights, `who` the combatant concerned in each, and `cell` is `who * count + at`, their
place in a flat array. A fight is in `at` at most once, except in a crowd: the several targets of one power. A rule that
applies to only some narrows the arrays with `nonzero` and `take`, which is several times quicker than a mask.

Within any one fight, dice are rolled in the order that the moves ask for them. Replay depends on that.
"""
