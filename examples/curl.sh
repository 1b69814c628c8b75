#!/usr/bin/env bash
# The three main calls. Start the service first, with `polyseme serve`.
set -euo pipefail
url=${1:-http://localhost:8000}
call() { curl --silent --show-error --fail-with-body "$url$1" --data "$2"; echo; }

call /disambiguate '{"text": "The crane lifted the steel beam.", "word": "crane", "top": 2}'
call /token-vector '{"text": "Workers at the mines began a strike.", "word": "strike", "format": "sparse"}'
call /cluster '{"word": "crane", "k": 2, "instances": [
  "The crane lifted the beam.", "A crane hoisted the load.", "Cranes nest in marshes.", "A crane spread its wings."]}'
