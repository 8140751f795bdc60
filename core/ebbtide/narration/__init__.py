"""Events into words. The outcome comes first, as a GM would say it, and the arithmetic second."""
