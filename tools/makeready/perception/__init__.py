"""The perception loop: a goal becomes assertions, a render is scored on them, and the gaps become fixes."""
