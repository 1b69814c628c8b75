"""Scoring a model that exists, or a dictionary, on labelled instances."""

from polyseme.api import Api
from polyseme.errors import InputError
from polyseme.schema.instances import Instance, label_key
from polyseme.schema.results import Disambiguation, WordNetSense
from polyseme.schema.validation import checked
from polyseme_app.evaluation.sets import Fields, calibration_error, percent


def evaluate_model(api: Api, instances: list[Fields], model: str, word: str | None = None) -> list[Fields]:
    """An answer is right if it is any of the labels, by its name or its sense key. No answer is wrong.

    A trained model stands beside its baseline, which gives each word its commonest sense in training.
    """
    if not instances:
        raise InputError("no_instances", "There is no instance to score. Give labelled ones.")
    rows: list[list[Disambiguation]] = [[] for _ in instances]
    for row in api.disambiguate(instances, model=model, word=word, top=1):
        rows[row.instance].append(row)
    cards = [card for card in api.models().models if card.name == model]
    commonest = {one.word: max(one.senses, key=one.senses.__getitem__) for card in cards for one in card.words}
    correct, confidences, by_commonest = [], [], 0
    for position, (instance, found) in enumerate(zip(instances, rows, strict=True)):
        if not (labels := set(map(label_key, checked(Instance, instance).senses))):
            raise InputError("missing_label", "There is no label to score against. Give one.").at(position)
        if len(found) > 1:
            detail = f"There are {len(found)} targets for one label. Name one, by word and occurrence or by its span."
            raise InputError("ambiguous_target", detail).at(position)
        for row in found:
            if baseline := commonest.get(row.lemma.lower()):
                by_commonest += label_key(baseline) in labels
            for best in row.senses[:1]:
                names = [best.label, best.key] if isinstance(best, WordNetSense) else [best.label]
                correct.append(not labels.isdisjoint(map(label_key, names)))
                confidences.append(best.probability)
    size = len(instances)
    own = {
        "system": model,
        "instances": size,
        "accuracy": percent(sum(correct) / size),
        "coverage": percent(len(correct) / size),
        "calibration_error": calibration_error(confidences, correct) if correct else None,
    }
    return [
        own,
        *[{"system": "commonest sense", "instances": size, "accuracy": percent(by_commonest / size)}] * len(cards),
    ]
