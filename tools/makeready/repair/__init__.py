"""From differences to tried CSS edits, and from those to the source."""
