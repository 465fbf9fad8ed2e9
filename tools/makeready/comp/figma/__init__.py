"""A Figma frame as a comp: its link, the REST API, and what its nodes say."""
