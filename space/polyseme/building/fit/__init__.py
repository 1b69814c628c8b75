"""`polyseme fit`: refitting the constants of `data/fitted.json` from training data."""
