"""Reading users' files as instances: text, JSON Lines, CSV and TSV, and two kinds of XML."""
