"""Changing the utility classes of an element: which class, to what, and in which place."""
