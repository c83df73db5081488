# A tag such as v0.1.0 drafts a release with programs, wheels and the sdist. Started by hand, it only builds them.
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

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_PROFILE_RELEASE_STRIP: "true"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, since a program needs the glibc that it was built on.
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { runner: macos-15, platform: macos-aarch64 }
          - { runner: macos-15-intel, platform: macos-x86_64 }
          - { runner: windows-2022, platform: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PROGRAM: target/release/kinedeck${{ matrix.ending }}
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python .ci/notices.py

      - name: The program
        run: |
          cargo build --release --locked --package kinedeck-cli
          .ci/archive "$PROGRAM" "kinedeck-$PLATFORM"
      - name: The slim program
        if: runner.os == 'Linux'
        run: |
          cargo build --release --locked --package kinedeck-cli --no-default-features
          .ci/archive "$PROGRAM" "kinedeck-slim-$PLATFORM"

      - name: The wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target-wheel
          manylinux: "2_28"
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links dist kinedeck
          kinedeck render examples/tour.odp -o tour.mp4 --strict
          python -c "import kinedeck; kinedeck.open('examples/tour.odp').save('tour.pptx')"
      - name: The sdist
        if: matrix.platform == 'linux-x86_64'
        run: pipx run maturin sdist --out dist

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum kinedeck* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes kinedeck* SHA256SUMS
