"""One snapshot of a rendered page."""
