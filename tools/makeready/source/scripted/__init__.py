"""Styles that are written in scripts: tagged templates, and objects for `style`, `css` and `sx`."""
