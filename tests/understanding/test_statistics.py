import itertools
import random
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from purport import PurportError
from purport._support import hub
from purport.formats.reading import read_source
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.lists import BuiltIn, Entry, Range, Values
from purport.understanding.statistics import TextModels, download, minilm, network, train
from purport.understanding.statistics.crf import Chain, barred_steps
from purport.understanding.statistics.sentences import SHAPES, phrase_words


def example(marked, intent):
    """From "a [large](size) latte"."""
    spans = []
    while found := re.search(r"\[(.*?)\]\((.*?)\)", marked):
        spans.append(SlotSpan(found.start(), found.start() + len(found[1]), found[2], found[2]))
        marked = marked[: found.start()] + found[1] + marked[found.end() :]
    return Example(marked, intent, tuple(spans))


def stored(intents, rejects=(), lists=None):
    examples = [example(text, name) for name, texts in intents.items() for text in texts]
    return train(examples, rejects, lists or {})


def understood(models, text):
    analysis = models.analyse(text)
    if analysis.in_scope < 0.5:
        return None
    intent = analysis.intents[0][0]
    return intent, {span.slot: text[span.start : span.end] for span in analysis.spans(intent)}


def values(*phrases):
    return Values(tuple(Entry(phrase, (phrase,)) for phrase in phrases))


@pytest.fixture(scope="module")
def cafe():
    intents = {
        "order": [
            "can I get a [large](size) [latte](drink)",
            "make me a [small](size) [mocha](drink)",
            "I'd like an [espresso](drink) at [80](degrees) degrees",
        ],
        "note": ["remind me to [buy beans](note)", "remind me to [clean the grinder](note)"],
        "cancel": ["cancel my order", "forget it"],
    }
    lists = {
        "size": values("small", "medium", "large", "twelve ounce"),
        "drink": values("latte", "mocha", "espresso", "flat white", "cortado"),
        "degrees": Range(60, 95),
        "note": BuiltIn("text"),
    }
    return TextModels(stored(intents, ["how much is a latte"], lists))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("um a medium flat white please", ("order", {"size": "medium", "drink": "flat white"})),
        ("Give me a 12 ounce Cortado!", ("order", {"size": "12 ounce", "drink": "Cortado"})),
        ("a mocha at seventy two degrees", ("order", {"drink": "mocha", "degrees": "seventy two"})),
        ("can I get a large pizza", ("order", {"size": "large", "drink": "pizza"})),
        ("remind me to call the plumber", ("note", {"note": "call the plumber"})),
        ("please cancel that order", ("cancel", {})),
        ("how much is a latte", None),
        ("how much is a mocha", None),
        ("who won the game last night", None),
        ("", None),
        ("?!", None),
    ],
)
def test_a_few_examples_generalise(cafe, text, meaning):
    assert understood(cafe, text) == meaning


def test_only_an_intents_own_slots_are_tagged(cafe):
    analysis = cafe.analyse("remind me to get a large latte")
    assert {span.slot for span in analysis.spans("note")} == {"note"}
    assert analysis.spans("cancel") == analysis.spans("no such intent") == []


@given(st.text() | st.text("aé's 25%.,’½", max_size=30) | st.just("large latte " * 100))
def test_any_text_gives_probabilities_and_spans_in_order(cafe, text):
    analysis = cafe.analyse(text)
    chances = [chance for _, chance in analysis.intents]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1)
    assert 0 <= analysis.in_scope <= 1
    done = 0
    for span in analysis.spans("order"):
        assert done <= span.start < span.end <= len(text)
        assert 0 <= span.probability <= 1
        done = span.end


def test_threads_get_the_same_results(cafe):
    texts = ["a large latte", "remind me to order milk", "forget that"] * 10
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda text: understood(cafe, text), texts))
    assert together == [understood(cafe, text) for text in texts]


@pytest.mark.parametrize("device", ["{}", "[{}](device)"])
def test_the_device_does_not_decide_between_on_and_off(device):
    lamp, light, fan, heater = map(device.format, ("lamp", "light", "fan", "heater"))
    intents = {
        "a": [f"turn on the {lamp}", f"switch the {light} on"],
        "b": [f"turn off the {fan}", f"switch the {heater} off"],
    }
    models = TextModels(stored(intents))
    said = {"turn on the fan": "a", "heater on": "a", "switch off the lamp": "b", "light off": "b"}
    assert {text: models.analyse(text).intents[0][0] for text in said} == said


def test_the_opposite_of_the_only_intent_is_out_of_scope():
    models = TextModels(stored({"secure": ["lock the door", "please lock the front door"]}))
    assert understood(models, "could you lock the back door") == ("secure", {})
    assert understood(models, "unlock the door") is None


def test_values_decide_where_nothing_else_does():
    intents = {
        "drink": ["i want a [latte](item)", "give me a [tea](item)"],
        "food": ["i want a [bagel](item)", "give me a [muffin](item)"],
    }
    models = TextModels(stored(intents))
    assert understood(models, "give me a latte") == ("drink", {"item": "latte"})
    assert understood(models, "i want a muffin") == ("food", {"item": "muffin"})


def test_roles_come_from_context_and_a_rare_intent_takes_only_its_own():
    cities = "boston,denver,new york,dallas,san diego,miami,salt lake city,reno".split(",")
    frames = [
        "flights from [{}](from.city) to [{}](to.city)",
        "i need to get to [{}](to.city) from [{}](from.city)",
        "show flights leaving [{}](from.city) and arriving in [{}](to.city)",
    ]
    chance = random.Random(0)
    flights = [frame.format(*chance.sample(cities, 2)) for frame in frames * 15]
    fare = "what is the fare from [reno](from.city) to [miami](to.city)"
    models = TextModels(stored({"flight": flights, "fare": [fare]}))
    slots = {"from.city": "seattle", "to.city": "las vegas"}
    assert understood(models, "flights to las vegas from seattle") == ("flight", slots)
    assert understood(models, "i want to fly from seattle to las vegas") == ("flight", slots)
    assert understood(models, "what's the fare from seattle to las vegas") == ("fare", slots)


def test_examples_without_intents_still_have_a_scope_and_slots():
    models = TextModels(stored({None: ["call [Ann](name)", "phone [Bob](name)'s office"]}))
    analysis = models.analyse("Phone Ann’s office")
    assert analysis.intents == []
    assert analysis.in_scope > 0.5 > models.analyse("how tall is a giraffe").in_scope
    assert [(span.start, span.end) for span in analysis.spans(None)] == [(6, 9)]


def test_training_repeats_and_damage_is_noticed():
    first, second = (stored({"call": ["call [Ann](name)"]}) for _ in range(2))
    assert first == second
    for damaged in (b"", first[:-1], first[:5000] + bytes([first[5000] ^ 1]) + first[5001:]):
        with pytest.raises(PurportError, match="Build it again"):
            TextModels(damaged)


def test_examples_need_words():
    with pytest.raises(PurportError, match="no example has any words"):
        stored({"go": ["..."]})


def test_a_filled_cache_needs_no_download(monkeypatch):
    folder = download()
    monkeypatch.setattr(hub, "download", lambda *_: pytest.fail("the hub was asked"))
    assert download() == folder


def test_word_pieces_are_those_of_the_real_tokenizer():
    tokenizers = pytest.importorskip("tokenizers")
    real = tokenizers.BertWordPieceTokenizer(str(download() / "pieces.txt"))

    @given(st.text("abcdeinorstuxyz' ", max_size=40) | st.just("a" * 101))
    def check(text):
        words = phrase_words(text)
        ours = [piece for word in words for piece in minilm.shared_minilm(1).pieces(word)]
        assert ours == real.encode(" ".join(words), add_special_tokens=False).ids

    check()


def path_weights(scores, steps):
    """Of every path, one by one."""
    return {
        path: np.exp(scores[range(len(path)), path].sum() + steps[path[:-1], path[1:]].sum())
        for path in itertools.product(range(len(steps)), repeat=len(scores))
        if path[0] == 0 or path[0] % 2
    }


@pytest.mark.parametrize("seed", range(3))
def test_the_crf_agrees_with_brute_force(seed):
    chance = np.random.default_rng(seed)
    scores, steps = chance.normal(size=(4, 5)), chance.normal(size=(5, 5)) + barred_steps(5)
    weights, chain = path_weights(scores, steps), Chain(scores[:, None], steps)
    assert tuple(chain.best_path()) == max(weights, key=weights.get)
    own = sum(weight for path, weight in weights.items() if path[1:3] == (3, 4) and path[3] != 4)
    assert chain.probability(1, 3, 3) == pytest.approx(own / sum(weights.values()))


def test_gradients_agree_with_differences(monkeypatch):
    monkeypatch.setattr(network, "_kept", lambda shape, *_: np.ones(shape))
    monkeypatch.setattr(network, "_AS_SPOKEN", 0)
    chance, parts, labels = np.random.default_rng(0), np.eye(3), (0, 1, 2, 1)
    vectors = network.as_bytes(chance.normal(size=(4, minilm.WORD_WIDTH)))
    inputs = network.Inputs(vectors, chance.random((4, SHAPES)) < 0.5)
    shapes = {name: w.shape for name, w in network._initial(SHAPES, parts, chance).items()}
    weights = {name: chance.normal(0, 0.05, shape) for name, shape in shapes.items()}

    def loss(weights):
        scores = network.label_scores(weights, inputs)[:, 0]
        paths = path_weights(scores, weights["steps"] + barred_steps(3))
        return -np.log(paths[labels] / sum(paths.values()))

    lesson = network.Lesson(inputs, np.array(labels), np.zeros(3))
    for name, gradient in network.gradients(weights, parts, [lesson], chance).items():
        step = chance.normal(0, 1e-6, gradient.shape)
        change = loss(weights | {name: weights[name] + step}) - loss(weights)
        assert (gradient * step).sum() == pytest.approx(change, rel=0.01), name


def test_real_queries_from_ten_examples_an_intent(data):
    source = read_source(data / "clinc" / "train.jsonl")
    groups = [source.examples[start : start + 100] for start in range(0, 15000, 500)]
    models = TextModels(train([each for group in groups for each in group[:50:5]], [], {}))
    asked = [each for group in groups for each in group[70:75]]
    assert np.mean([understood(models, each.text) == (each.intent, {}) for each in asked]) > 0.9
    assert np.mean([understood(models, text) is None for text in source.rejects]) > 0.7
