"""The rules of a fight, written once for play, exact odds and the forecast.

It works on small mutable objects, builds no text, and gets all dice and decisions from a `Host`. mypyc compiles it, so
it keeps to what compiles well: `i64` numbers, plain loops, and no closures or generators.
"""
