"""Name icons from a shipped index of five open sets, and say how to import them."""
