import random

import numpy as np
import pytest

from pdflayout import fitted
from pdflayout.fitted import Decision, probability
from training.fitting import Example, Recipe, cross_validate, fit, save, usefulness

SMALL = Recipe(rounds=40, depth=3, rate=0.3)


def lines(label, count=600):
    chance = random.Random(1)
    rows = [
        {"size": chance.uniform(0.5, 2), "is_bold": chance.random() < 0.5, "noise": chance.random()}
        for _ in range(count)
    ]
    return [Example(row, label(row), f"file {number % 12}") for number, row in enumerate(rows)]


def is_heading(row):
    return int(row["size"] > 1.2 and row["is_bold"])


def decision_of(examples, recipe):
    decision = Decision("trial")
    decision.trees = fit(examples, recipe)
    return decision


def test_a_decision_learns_two_features_together():
    decision = decision_of(lines(is_heading), SMALL)
    large_bold, large, bold = decision.odds([{"size": 1.6, "is_bold": 1}, {"size": 1.6}, {"is_bold": 1}])
    assert probability(large_bold) > 0.95 > 0.05 > max(probability(large), probability(bold))
    assert decision.odds([]) == []


def test_several_classes_share_out_the_probability():
    recipe = SMALL._replace(classes=("note", "text", "heading"))
    decision = decision_of(lines(lambda row: (row["size"] > 0.9) + (row["size"] > 1.4)), recipe)
    probabilities = decision.probabilities([{"size": 0.6}, {"size": 1.1}, {"size": 1.9}])
    assert [decision.classes[best] for best in probabilities.argmax(axis=1)] == list(recipe.classes)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert (
        decision.reasons({"size": 1.9}, choice=2)[0].weight > 0 > decision.reasons({"size": 1.9}, 0)[0].weight
    )


def test_the_reasons_name_what_decided():
    decision = decision_of(lines(is_heading), SMALL)
    reason = decision.reasons({"size": 1.6, "is_bold": False})[0]
    assert (reason.feature, reason.value) == ("is_bold", 0) and reason.weight < -1
    assert decision.reasons({"size": 1.6, "is_bold": False}, choice=0)[0].weight > 1
    assert set(list(usefulness(decision.trees))[-2:]) == {"size", "is_bold"}


def test_saved_weights_give_the_same_odds_in_batches_of_any_size(tmp_path, monkeypatch):
    examples = lines(is_heading)
    written, read = decision_of(examples, SMALL), Decision("trial")
    written.path = read.path = tmp_path / "trial.npy"
    save(written, written.trees)
    rows = [example.features for example in examples]
    expected = written.odds(rows)
    monkeypatch.setattr(fitted, "BATCH", 7)
    assert read.odds(rows) == expected


def test_cross_validation_gives_no_credit_for_remembering_a_group():
    examples = [Example({"file": n % 40}, n % 2, f"file {n % 40}") for n in range(800)]
    guesses = cross_validate(examples, SMALL._replace(depth=6)).argmax(axis=1)
    assert np.mean(guesses == [example.label for example in examples]) < 0.6
    examples = lines(is_heading)
    guesses = cross_validate(examples, SMALL).argmax(axis=1)
    assert np.mean(guesses == [example.label for example in examples]) > 0.97
