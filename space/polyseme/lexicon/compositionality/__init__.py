"""How literal a phrase is: phrasal verbs, verbs with objects, and compounds."""
