"""Playing a fight many times in the engine, and what is made of that: the day plan, tuning and stories."""
