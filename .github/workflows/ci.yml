name: CI
on:
  push:
    branches: ["**"]
  pull_request:
  # The release workflow runs all of this first.
  workflow_call:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
  # With no GPU, Windows draws with its own software driver, and macOS with the virtual machine's.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: .ci/test --no-fail-fast
  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          pack: packs/warm-light
          game: 26.1, 26.2
          deny-warnings: "True"
