import numpy as np
import pytest

from polyseme.building.encoder.sense_network import Shape
from polyseme.building.encoder.tagged_texts import examples
from polyseme.building.encoder.training import Course, TrainingOptions, train_all_words
from polyseme.core.tables import Table
from polyseme.core.terms import Terms
from polyseme.encoders.fast.inputs import CUE_BUCKETS, PLACES, TOPICS, Inputs
from polyseme.encoders.fast.network import GATES, Candidates, Pass
from polyseme.encoders.fast.stored import read_trained, write_trained
from polyseme.store.folders import cache_folder
from samples import MONEY, SHORE


def test_gradients_match_finite_differences():
    random = np.random.default_rng(0)

    def numbers(*shape):
        return (random.normal(size=shape) / 2).astype(np.float32)

    shapes = {
        "passage": (6, 4),
        "hidden": ((PLACES + 2) * 4 + 3, 5),
        "hidden_bias": (5,),
        "cues": (CUE_BUCKETS, 5),
    }
    weights = {
        name: numbers(*shape)
        for name, shape in (shapes | {"output": (5, 2 + GATES), "output_bias": (2 + GATES,)}).items()
    }
    words = Terms(np.array([0, 0, 3, PLACES, PLACES]), np.arange(5), numbers(5))
    inputs = Inputs(words, Terms(np.array([0, 1]), np.array([0, 0]), numbers(2)), numbers(2, TOPICS, 6), numbers(2, 3))
    table, senses, glosses = Table(numbers(5, 4), 1), Table(numbers(4, 2), 1), Table(numbers(4, 18), 1)
    candidates, by_score = Candidates(np.array([0, 0, 1, 1]), np.arange(4), np.arange(4)), numbers(4)

    def slope(array, place):
        values = []
        for step in (0.004, -0.008, 0.004):
            array[place] += step
            values.append(Pass(weights, table, inputs).scores(candidates, senses, glosses) @ by_score)
        return pytest.approx((values[0] - values[1]) / 0.008, abs=3e-3, rel=0.02)

    run = Pass(weights, table, inputs)
    back = run.backward(candidates, senses, glosses, by_score)
    for name, gradient in run.weight_gradients(back).items():
        assert gradient.flat[1] == slope(weights[name].reshape(-1), 1), name
    assert back.topics[1, 3, 2] == slope(inputs.topics, (1, 3, 2))
    assert run.by_sums(back)[0] @ table.codes[1] == slope(words.weight, 1)


def document(texts, sense):
    def word(token):
        return f'<wf lemma="bank" lexsn="{sense}">bank</wf>' if token == "bank" else f"<wf>{token}</wf>"

    return "<context>" + "".join(f"<s>{''.join(map(word, text.split()))}</s>" for text in texts) + "</context>"


def test_a_small_course_is_learned_and_stored(tmp_path):
    parts = [
        (MONEY[:4], "1:14:00::"),
        (MONEY[4:], "1:14:00::"),
        (SHORE[4:], "1:17:01::"),
        (SHORE[:4], "1:17:01::"),
    ]
    files = [tmp_path / f"{number}.xml" for number in range(4)]
    for file, part in zip(files, parts, strict=True):
        file.write_text(document(*part))
    course = Course(files, False, [], cache_folder())
    shape = Shape(word_width=16, hidden_width=32, sense_width=8, rate=0.01)
    trained, scores = train_all_words(course, TrainingOptions(epochs=600, hold_out=3, shape=shape))
    assert scores["accuracy"] == 100
    write_trained(tmp_path / "model.h5", trained)
    stored = read_trained(tmp_path / "model.h5", tmp_path)
    np.testing.assert_array_equal(stored.sense_vectors.codes, trained.sense_vectors.codes)
    np.testing.assert_allclose(stored.prior, trained.prior, atol=0.01)

    first, second, *_ = (
        next(sentences := examples(course.wordnet, course.parser.morphology)),
        next(sentences),
    )
    left_out = [first.text.upper() + " ."]
    assert next(examples(course.wordnet, course.parser.morphology, left_out)) == second
