import pytest

from polyseme.building.encoder import tagged_texts
from polyseme.building.encoder.augmentation import passages
from polyseme.building.encoder.tagged_texts import Annotation, Genre, bare
from polyseme.store.folders import cache_folder
from polyseme.wordnet.database import WordNet


@pytest.fixture(scope="module")
def wordnet():
    return WordNet(cache_folder())


def test_semcor_gives_senses_names_and_function_words(wordnet, tmp_path):
    (tmp_path / "a.xml").write_text(
        '<context><s><wf pn="person" lemma="person" lexsn="1:03:00::">Ann_Lee</wf><wf ot="notag">had</wf>'
        '<wf cmd="tag">odd</wf><wf lemma="bank" lexsn="1:14:00::;1:17:01::">banks</wf></s></context>'
    )
    (text,) = tagged_texts.semcor([tmp_path / "a.xml"], wordnet)
    name, function_word, bank = text.tags
    assert (text.text.strip(), name, function_word) == (
        "Ann Lee had odd banks",
        Annotation(0, 7, (), True),
        Annotation(8, 11, ()),
    )
    assert [wordnet.keys[sense] for sense in bank.senses] == ["bank%1:14:00::", "bank%1:17:01::"]


def test_every_everyday_sentence_has_senses_of_its_word(wordnet, parser):
    sentences = list(tagged_texts.everyday(tagged_texts.EVERYDAY, wordnet))
    lemmas = set()
    for text, (tag,), *_ in sentences:
        (lemma,) = {wordnet.reading(sense)[0] for sense in tag.senses}
        lemmas.add(lemma)
        if lemma.isalpha() and parser.morphology.knows(form := text[tag.start : tag.end].lower()):
            assert lemma in parser.morphology.spellings(form), text
    assert len(sentences) >= 12_000
    assert len(lemmas) >= 1_500


def test_sentences_that_are_scored_are_left_out(wordnet, parser):
    scored = [text.text for text in tagged_texts.everyday(tagged_texts.EVERYDAY_TEST, wordnet)]
    kept = {bare(text.text) for text in tagged_texts.everyday(tagged_texts.EVERYDAY, wordnet, scored)}
    assert (len(scored), kept.intersection(map(bare, scored))) == (500, set())
    first, second = next(examples := tagged_texts.examples(wordnet, parser.morphology)), next(examples)
    assert next(tagged_texts.examples(wordnet, parser.morphology, [first.text.upper() + " ."])) == second


def test_copies_keep_their_tags_on_the_same_words():
    texts = [
        tagged_texts.TaggedText(f"We saw {n} Cranes.", [Annotation(9, 15, (n,))], Genre.EVERYDAY) for n in range(4)
    ]
    copies = [passage for passage in passages(texts) if passage.is_copy]
    assert [len(passage.tags) for passage in copies] == [2, 2, 1, 1]
    assert {p.text[tag.start : tag.end] for p in copies for tag in p.tags} == {"Cranes", "cranes"}
    assert copies[2].text.startswith("We Saw")


def test_more_paragraphs_add_to_fewer(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(
            "".join(f"Paragraph {n} of the file {name}, which is long enough.\n" for n in range(9))
        )
    few, more = (tagged_texts.drawn_paragraphs([tmp_path], count) for count in (4, 99))
    assert (more[:4], len(more), ["file a" in text for text in few]) == (few, 18, [True, False] * 2)
