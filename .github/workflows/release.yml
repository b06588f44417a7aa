# A tag such as v0.3.0 publishes the page, and makes a release with the page, the editor extension
# and the command line for three systems.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: web/build
      - run: npm ci && npm run package
        working-directory: grammar
      - run: mkdir release && cp web/dist/index.html release/setsugekka.html && cp grammar/*.vsix release
      - uses: actions/upload-artifact@v7
        with:
          name: release-page
          path: release
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  program:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, archive: tar.gz }
          - { os: macos-latest, target: aarch64-apple-darwin, archive: tar.gz }
          - { os: macos-latest, target: x86_64-apple-darwin, archive: tar.gz }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, archive: zip }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # Linked statically, so that they need no runtime library, or no new one, on the user's machine.
      CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS: -C target-feature=+crt-static
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      ARCHIVE: setsugekka-${{ matrix.target }}.${{ matrix.archive }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - if: matrix.archive == 'zip'
        run: 7z a "$ARCHIVE" "./target/$TARGET/release/setsugekka.exe"
      - if: matrix.archive != 'zip'
        run: tar -czf "$ARCHIVE" -C "target/$TARGET/release" setsugekka
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: ${{ env.ARCHIVE }}

  release:
    needs: [page, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
