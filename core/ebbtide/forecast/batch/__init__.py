"""Many plays of one fight, side by side in arrays.

Throughout, `at` is an array of fights, `who` the combatant concerned in each, and `cell` is `who * count + at`, their
place in a flat array. A fight is in `at` at most once, except in a crowd: the several targets of one power. A rule that
applies to only some narrows the arrays with `nonzero` and `take`, which is several times quicker than a mask. An array
that is "by fight" has an entry for every fight, and needs no look-up at all.

Numbers are kept in the narrowest type that holds them, so a sum that may outgrow one needs a wider type.

Within any one fight, dice are noted in the order that the moves ask for them. Replay depends on that.
"""
