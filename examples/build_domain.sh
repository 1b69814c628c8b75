#!/usr/bin/env bash
# Add a domain from your own text, and see how it ranks a word's senses.
# Usage: build_domain.sh NAME CORPUS WORD. A real domain wants a million words or more.
set -euo pipefail
polyseme build "$2" --domain "$1"
polyseme senses "$3" --domain "$1"
