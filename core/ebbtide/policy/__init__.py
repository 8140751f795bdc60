"""The dice and the choices of the forecast's combatants. It holds no rule, and is compiled with the engine."""
