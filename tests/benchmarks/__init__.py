"""Benchmarks on real sites. They need npm, take minutes, and are no part of the test run."""
