"""The editors of powers and conditions, and what stands beside them."""
