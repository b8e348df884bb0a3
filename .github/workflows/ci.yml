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
      # Pinned, because the UI tests hold rustc's exact output.
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup override set 1.95
      - uses: Swatinem/rust-cache@v2
      - run: bash .ci/run
