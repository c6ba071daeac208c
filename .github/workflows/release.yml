# Builds the packages for a tag such as v0.2.0, tries them, and attaches them to its release.
name: Release
on:
  push:
    tags: ['v*']
permissions: {}

jobs:
  build:
    runs-on: ubuntu-24.04
    # The Debian packages are for this release. The privilege is for the bare root of the check.
    container: {image: 'debian:12', options: --privileged}
    permissions:
      contents: read
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git curl bzip2 ca-certificates
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: The action downloads the release by its version, so the tag must name that
        run: grep -F "project(benchtrail VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: |
          git config --global --add safe.directory "$PWD"
          ./dev package
          .ci/check-packages
          .ci/check-portable
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            build/packages/*.deb
            build/packages/*.whl
            build/packages/*.tar.gz

  attach:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.deb *.whl *.tar.gz > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber -- *
