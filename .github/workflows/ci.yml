name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test

  archive:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        # The oldest Ubuntu, so that the program runs on the later ones too.
        system: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.system }}
    permissions:
      contents: write
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - id: pack
        run: |
          archive=$(scripts/pack)
          echo "archive=$archive" >>"$GITHUB_OUTPUT"
      - name: Add it to the release
        env:
          ARCHIVE: ${{ steps.pack.outputs.archive }}
          GH_TOKEN: ${{ github.token }}
        run: |
          # Whichever system is done first makes the release.
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." || gh release view "$GITHUB_REF_NAME"
          gh release upload "$GITHUB_REF_NAME" "$ARCHIVE" "$ARCHIVE.sha256" --clobber

  pages:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: scripts/web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - id: deploy
        uses: actions/deploy-pages@v4
