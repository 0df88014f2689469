name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # Scripts/checks/api builds the released commit.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  apple:
    runs-on: macos-26
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Build for macOS
        run: swift build
      - name: Build for iOS
        run: |
          for scheme in SwiftDataWritable SwiftDataState Quire QuireUI; do
            xcodebuild build -quiet -skipMacroValidation -scheme "$scheme" \
              -destination 'generic/platform=iOS'
          done
