"""The review page: one self-contained HTML file, drawn from what a session has stored."""
