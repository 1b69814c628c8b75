"""Parts of speech as people write them, each leading to its Universal Dependencies tag."""

import re
from functools import lru_cache
from typing import Any, Literal, get_args

UniversalTag = Literal[
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
]  # fmt: skip

# English names, WordNet's letters, and the tags of the Penn Treebank, TreeTagger and CLAWS 5 and 7.
_SPELLINGS: dict[UniversalTag, str] = {
    "PROPN": r"PROPER[ _-]?NOUN|NAME|NNPS?|NPS?|NP[0-2]",
    "NOUN": r"NOUNS|COMMON[ _-]?NOUN|N|SUBST|NNS?|NN[ABLOTU]?[0-2]?|NP[DM][12]|ND1",
    "VERB": r"VERBS|V|V[BDHV][0BDGIMNPRZ]?K?|VBD[RZ]",
    "ADJ": r"ADJECTIVES?|A|S|J|JJ[RST]?|AJ[0CS]",
    "ADV": r"ADVERBS?|R|RB[RS]?|WRB|AV[0Q]|R[AGLRT][RT]?",
    "AUX": r"AUXILIARY|MODAL|MD|VM[0K]?",
    "ADP": r"ADPOSITION|PREPOSITION|PREP|IN|PRF|I[FIOW]|RP|AVP",
    "PRON": r"PRONOUN|PRP\$?|WP\$?|PN[IPQX]",
    "DET": r"DETERMINER|ARTICLE|ART|[PW]?DT|AT[01]?|DT[0Q]",
    "CCONJ": r"CONJUNCTION|CONJ|CC|CJC",
    "SCONJ": r"CS|CJ[ST]",
    "NUM": r"NUMERAL|NUMBER|CD|CRD|MC1?",
    "INTJ": r"INTERJECTION|UH|ITJ",
    "PART": r"PARTICLE|TO0?|POS",
}


def universal_tag(value: Any) -> Any:
    """The Universal tag for any usual spelling of a part of speech. Anything else is left for validation to refuse.

    >>> [universal_tag(tag) for tag in ("n", "nn1", "VBD", "adj.", "Adverb")]
    ['NOUN', 'NOUN', 'VERB', 'ADJ', 'ADV']
    """
    return _universal(value) if isinstance(value, str) and len(value) < 20 else value


@lru_cache(256)
def _universal(written: str) -> str:
    spelling = written.strip().upper().removesuffix(".")
    for tag in get_args(UniversalTag):
        if spelling == tag or re.fullmatch(_SPELLINGS.get(tag, tag), spelling):
            return str(tag)
    return written
