import pytest

import purport
from purport.evaluation.comparison.subsets import with_fewer_examples

NLU = """
version: "3.1"
nlu:
- intent: water
  examples: |
    - water the [roses](plant)
    - water the [bracken]{"entity": "plant", "value": "ferns"} for [2](number) minutes

    - soak the [prickly one](plant:cactus)
- intent: move
  metadata: {topic: garden}
  examples:
  - text: |
      move it from the [shed]{"entity": "place", "role": "origin"} to the [porch][{"entity": "place", "role": "goal"}]
    metadata: {sentiment: neutral}
- intent: water
  examples: |
    - water the [Spuds](plant) now
- intent: out_of_scope
  examples: |
    - water the cat
- synonym: potatoes
  examples: |
    - spuds
    - taters
- synonym: shed
  examples: |
    - hut
- lookup: plant
  examples: |
    - Roses
    - tulips
- regex: postcode
  examples: |
    - \\d{5}
responses:
  utter_done: [{text: Done.}]
"""  # noqa: E501


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("water the tulips", "water", {"plant": "tulips"}),
        ("water the roses", "water", {"plant": "roses"}),
        ("water the bracken for nine minutes", "water", {"plant": "ferns", "number": 9}),
        ("water the ferns", "water", {"plant": "ferns"}),
        ("water the prickly one", "water", {"plant": "cactus"}),
        ("water the spuds", "water", {"plant": "potatoes"}),
        ("soak the taters", "water", {"plant": "potatoes"}),
        ("soak the potatoes", "water", {"plant": "potatoes"}),
        ("move it from the porch to the hut", "move", {"origin": "porch", "goal": "shed"}),
        ("water the hut", None, {}),
    ],
)
def test_meanings(write, text, intent, slots):
    result = purport.load(write(NLU, "nlu.yml"), strategy="grammar").parse(text)
    assert (result.intent, result.slots) == (intent, slots)


def test_what_is_out_of_scope_is_rejected(write):
    app = purport.load(write(NLU, "nlu.yml"), strategy="grammar")
    assert (app.intents, app.definition.rejects) == (["move", "water"], ("water the cat",))


def test_a_learning_curve_can_leave_examples_out(write, tmp_path):
    fewer = with_fewer_examples(write(NLU, "nlu.yml"), 1, tmp_path / "fewer")
    assert len(purport.load(fewer, strategy="grammar").definition.examples) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nlu: none", "nlu must be a list"),
        ("nlu:\n- intnet: go", "nlu.yml:2: an item needs one of"),
        ("nlu:\n- intent: go\n  example: |\n    - go", "needs `examples: \\|`"),
        ("nlu:\n- intent: go\n  examples: |\n    - go\n    start", "nlu.yml:5: .*dash"),
        ("nlu:\n- intent: go\n  examples: |\n    - go [far](to", "nlu.yml:4: cannot read"),
        ("nlu:\n- intent: go\n  examples: |\n    - go [far]{entity: to}", "nlu.yml:4:.*JSON"),
        ('nlu:\n- intent: go\n  examples: |\n    - go [far]{"role": "to"}', "no entity"),
    ],
)
def test_faults_are_named(write, text, message):
    with pytest.raises(purport.PurportError, match=message):
        purport.load(write(text, "nlu.yml"))
