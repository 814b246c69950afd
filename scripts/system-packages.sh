#!/bin/sh
# Installs the programs that the tests need where it may, and otherwise names them.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

missing=""
[ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome || missing="$missing chromium"
has git || missing="$missing git"
[ -n "$missing" ] || exit 0

if has apt-get && [ "$(id -u)" = 0 ]; then
    as_root="env"
elif has apt-get && sudo -n true 2>/dev/null; then
    as_root="sudo env"
else
    echo "The tests need these system packages:$missing" >&2
    echo "On Debian or Pi OS: sudo apt-get install$missing" >&2
    exit 1
fi
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing
