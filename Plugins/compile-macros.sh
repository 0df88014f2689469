#!/bin/sh
# Usage: compile-macros.sh SWIFTC OUTPUT_FOLDER WARNINGS_FLAG SOURCE...
# Builds the macro executable, and writes the Swift file that tells the launcher where it is.
set -eu
swiftc=$1
output=$2
warnings=$3
shift 3

# Asking the compiler also works when `swiftc` is a version manager's proxy.
resources=$("$swiftc" -print-target-info | sed -n 's/.*"runtimeResourcePath": "\(.*\)".*/\1/p')
host=$resources/host
if [ ! -d "$host/SwiftSyntax.swiftmodule" ]; then
  echo "error: this toolchain has no SwiftSyntax in $host. Install one from swift.org." >&2
  exit 1
fi

# The name carries a checksum, so an edit to a macro changes the launcher, which makes the
# compiler expand the macro's uses again.
executable=$output/QuireMacros-$(cat "$@" | cksum | cut -d ' ' -f 1)
rm -f "$output"/QuireMacros-*
"$swiftc" -swift-version 6 -parse-as-library -whole-module-optimization "$warnings" \
  -module-name QuireMacros -module-cache-path "$output/ModuleCache" \
  -I "$host" -L "$host" -Xlinker -rpath -Xlinker "$host:$host/plugins" -o "$executable" "$@"
printf 'let compiledMacros: String = ###"%s"###\n' "$executable" >"$output/CompiledMacros.swift"
