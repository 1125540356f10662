name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  test:
    uses: ./.github/workflows/ci.yml
  build:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          # A program needs a C library as new as the one that it was built with. Debian 12's is
          # older than the runner's, and still common on servers.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "rust:1-bookworm" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root installed
      - name: Build a sky with it
        # The runner is an Arm machine.
        if: matrix.target != 'x86_64-apple-darwin'
        run: installed/bin/skywright build packs/evening -o sky.zip
      - name: See that it needs no DLL of Visual C++, which the runner has and players may not
        if: runner.os == 'Windows'
        run: |
          if grep --text --ignore-case --only-matching -E '(vcruntime|msvcp)[0-9_]+\.dll' installed/bin/skywright.exe; then
            exit 1
          fi
      - name: Make the download
        run: |
          mkdir skywright dist
          if [[ $RUNNER_OS == Windows ]]; then
            cp installed/bin/skywright.exe dist
          else
            # A bare file would lose its permission to run.
            cp installed/bin/skywright README.md LICENSE skywright
            tar -czf "dist/skywright-$TARGET.tar.gz" skywright
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: editors/vscode/skywright-vscode.vsix
  publish:
    needs: [test, build, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes skywright*
        env:
          GH_TOKEN: ${{ github.token }}
