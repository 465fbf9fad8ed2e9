name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - run: .ci/run

  # The rest of the suite needs a POSIX shell, signals or Linux's fonts.
  systems:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python }}
      - run: uv sync --all-extras
      - run: uv run makeready install-browser
      - run: uv run makeready doctor
      - run: uv run makeready demo
      - run: >-
          uv run pytest tests/test_system.py tests/store/test_files.py tests/store/test_pasted.py
          tests/store/test_format_1.py tests/browser/test_capture.py tests/browser/test_relay.py
          tests/calls/test_comp_diff_pixels.py tests/source/test_editor.py tests/imaging
