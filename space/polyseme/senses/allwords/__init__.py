"""The bundled model that gives any word its WordNet sense."""
