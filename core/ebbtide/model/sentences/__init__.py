"""Reading a power or a condition from its sentence. `power_words.py` writes one."""
