#!/usr/bin/env bash
# Checks that a program written against the first release of the library still builds and works.
# `cargo-semver-checks` has to be on the PATH, and the clone needs its history.
set -euo pipefail
cd "$(dirname "$0")/.."

released=74aa876
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo semver-checks --baseline-rev "$released" --release-type minor

cargo build --locked --lib
git show "$released:examples/own_lint.rs" >"$work/own_lint.rs"
rustc --edition 2024 "$work/own_lint.rs" -o "$work/own_lint" \
  --extern changelint=target/debug/libchangelint.rlib -L target/debug/deps
echo '- It simply works.' >"$work/CHANGELOG.md"
"$work/own_lint" check --fix "$work/CHANGELOG.md"
grep -x -- '- It works.' "$work/CHANGELOG.md"
