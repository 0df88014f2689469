# Each target installs the system packages that it needs. CONTRIBUTING.md describes them.
.PHONY: run test check lint format board bookworm bench packages

SWIFT_FILES = Package.swift $(wildcard Benchmarks Examples Plugins Scripts Sources Tests)

run: packages
	@swift run ReadingList

test: packages
	@Scripts/test

check: packages
	@Scripts/check

lint:
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)
	@Scripts/require-packages python3
	Scripts/lint-layers

format:
	swift format --in-place --parallel --recursive $(SWIFT_FILES)

board: packages
	@Scripts/example Board

bookworm: packages
	@Scripts/example Bookworm

bench: packages
	@Scripts/bench

packages:
	@command -v swift >/dev/null || { echo "Install Swift 6.2 or later from swift.org." >&2; exit 1; }
	@Scripts/require-packages libsqlite3-dev zlib1g-dev
