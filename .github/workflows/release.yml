# Builds the command and the wheel for each platform, and tries each on a puzzle.
# A tag `v*` also gathers them in a draft GitHub release. Nothing goes to a registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The binary needs the glibc that it was built with; the wheel serves older systems.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Build the command
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
          cargo install --locked --path . --root "$RUNNER_TEMP/built" --target-dir "$RUNNER_TEMP/target"
      - name: Try the command and pack it
        run: |
          package=thawbeam-$TARGET
          mkdir dist "$package"
          cp "$RUNNER_TEMP"/built/bin/* README.md LICENSE-* "$package"
          test "$(printf 'C**\n..C\n' | "$package/thawbeam" solve)" = 1
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$package.zip" "$package"
          else
            tar -czf "dist/$package.tar.gz" "$package"
          fi

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out wheels
      - name: Try the wheel
        run: |
          cp wheels/*.whl dist
          python -m pip install wheels/*.whl
          python -I -c 'import thawbeam; assert thawbeam.solve("C**\n..C").answer == 1'

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out wheels
      - uses: actions/upload-artifact@v6
        with:
          name: source
          path: wheels
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum thawbeam* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
