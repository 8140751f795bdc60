"""The screens on the rail. None imports another."""
