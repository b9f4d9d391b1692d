name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      # Fixtures are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          allow-prereleases: true
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y tmux screen xvfb xclip emacs-nox
      - if: runner.os == 'macOS'
        run: brew install tmux
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -n auto

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          # The last is the default.
          python-version: |
            3.10
            3.11
            3.12
            3.13
            3.15
            3.14
          allow-prereleases: true
      - run: bash .ci/run
