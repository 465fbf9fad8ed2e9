"""One engine call per tool: a request goes in, a result comes out."""
