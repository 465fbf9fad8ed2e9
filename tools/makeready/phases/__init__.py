"""The phased build and its gates."""
