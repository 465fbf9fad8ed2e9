"""Raster regions as files: making them, and scoring them against the comp."""
