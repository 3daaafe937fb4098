name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux download needs at least the glibc that it was built with, so the oldest is used.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install uv
      - name: Lint, type-check and test
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: uv run --locked pytest
      - name: Build the download, and play it
        run: uv run --locked --isolated --no-dev --group download python -m tools.download
      - uses: actions/upload-artifact@v4
        with:
          name: contrasto-${{ runner.os }}
          path: dist/*.zip
          if-no-files-found: error
