"""The parts that screens are built from. Whatever text they are given stays plain text."""
