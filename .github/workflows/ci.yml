name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # Pinned, because the UI tests hold rustc's exact output. It is the default, because one check builds outside the checkout.
      - run: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt && rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-version: 2.8.1-0
          init-shell: none
      - uses: Swatinem/rust-cache@v2
      - run: bash .ci/run
