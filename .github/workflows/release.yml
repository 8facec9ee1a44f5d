name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out wheels
      - name: Archive the binary
        shell: bash
        env:
          TARGET: ${{ matrix.target }}
        run: |
          mkdir dist changelint
          cp wheels/*.whl dist
          cp "target/$TARGET/release/changelint" LICENSE-* data/dictionary/LICENSE-* changelint
          tar czf "dist/changelint-$TARGET.tar.gz" changelint
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tar xzf dist/changelint-x86_64-unknown-linux-gnu.tar.gz
          changelint/changelint notes "$GITHUB_REF_NAME" CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" --notes-file notes.md dist/*
