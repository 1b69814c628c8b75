#!/usr/bin/env bash
# Add a domain from your own text, and see how it ranks a word's senses.
# Usage: build_domain.sh NAME CORPUS WORD [--force]. A real domain wants a million words or more.
# --force replaces a domain of that name.
set -euo pipefail
polyseme build "$2" --domain "$1" "${@:4}"
polyseme senses "$3" --domain "$1"
