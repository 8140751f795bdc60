"""Playing what the GM invents: the one interpreter of powers and conditions as moves."""
