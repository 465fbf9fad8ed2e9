"""Say what differs: what each edit mends, and what is left."""
