"""The benchmarks run outside CI, so a rename in the product must not leave them behind."""

import importlib
from pathlib import Path

import pytest

FILES = sorted((Path(__file__).parent / "benchmarks").glob("[a-z]*.py"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_benchmark_imports(file):
    assert importlib.import_module(f"tests.benchmarks.{file.stem}").__doc__
