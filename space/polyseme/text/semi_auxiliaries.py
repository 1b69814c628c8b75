"""Verbs that only mark tense or obligation before an infinitive: "going to", "used to", "have to"."""

from polyseme.text.parse import Parse

SEMI_AUXILIARIES = frozenset({"going", "gon", "used", "have", "has", "had", "having", "got", "supposed", "ought"})


def is_semi_auxiliary(parse: Parse, at: int) -> bool:
    """Not in "going to school", "it was used to cut" or "the knife that he used to cut it"."""
    form = parse.tokens.forms[at]
    if form not in SEMI_AUXILIARIES or parse.tags[at + 1 : at + 2] != ["TO"]:
        return False
    return form != "used" or (parse.tags[at] == "VBD" and parse.deps[at] not in ("relcl", "acl"))
