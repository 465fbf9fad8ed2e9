"""Comps: loading, scoring against a build, and reading."""
