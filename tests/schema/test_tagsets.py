import pytest

from polyseme import PolysemeError
from polyseme.schema.tagsets import universal_tag


@pytest.mark.parametrize(
    ("tag", "spellings"),
    [
        ("NOUN", "n N. NN nns nn1 NN2 noun"),
        ("PROPN", "NNP np0 NP1 propn proper_noun"),
        ("VERB", "v VB vbd VBZ vv0 VVD vvi verb"),
        ("ADJ", "a s j JJ jjr aj0 adj. Adjective"),
        ("ADV", "r RB rr av0 adverb"),
        ("ADP", "IN prep"),
    ],
)
def test_usual_spellings(tag, spellings):
    assert set(map(universal_tag, spellings.split())) == {tag}


def test_they_serve_in_instances_and_lookups(polyseme):
    (row,) = polyseme.disambiguate("Time flies.", word="flies", pos="nn2")
    assert (row.pos, polyseme.senses("fly", pos="v").pos) == ("NOUN", "VERB")
    with pytest.raises(PolysemeError, match=r'pos is "positive".*NOUN'):
        polyseme.disambiguate("Time flies.", word="flies", pos="positive")
