#!/usr/bin/env bash
# Has a headless Neovim, with the settings of docs/editors.md, find, fix and format a changelog.
# `changelint` and `nvim` have to be on the PATH.
set -euo pipefail

docs=$(realpath "$(dirname "$0")/../docs/editors.md")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

awk '/^```/ { inside = /lua$/; next } inside' "$docs" >init.lua
printf '## 1.0.0\r\n\r\n- 🎉 A crash occured.\r\n- Added a proxy.\r\n* Fixed a leak. \r\n' >CHANGELOG.md
printf '## 1.0.0\r\n\r\n- 🎉 A crash occurred.\r\n- Added a proxy.\r\n- Fixed a leak.\r\n' >expected

HOME=$folder timeout 60 nvim --headless --clean -u init.lua CHANGELOG.md \
  -c 'lua vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end)' \
  -c 'lua vim.fn.writefile({ vim.diagnostic.get(0)[1].code }, "shown")' \
  -c 'lua vim.diagnostic.jump({ count = 1 })' \
  -c 'lua vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.isPreferred end })' \
  -c 'lua vim.wait(20000, function() return #vim.diagnostic.get(0) == 0 end)' \
  -c 'lua vim.lsp.buf.format({ timeout_ms = 20000 })' \
  -c 'write' -c 'quitall!' </dev/null

[[ $(<shown) == misspelling ]]
cmp expected CHANGELOG.md
printf '\nNeovim showed the finding, and saved the fixed and formatted file.\n'
