"""Name the typefaces of lettering from a shipped catalog of glyph measurements, and say how to load them."""
