"""Reading components and templates: their tags, the scripts around them, and what an expression can come to."""
