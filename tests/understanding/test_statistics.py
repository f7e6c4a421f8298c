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
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.lists import BuiltIn, Entry, Range, Values
from purport.understanding.statistics import TextModels, entailment, is_current, minilm, train
from purport.understanding.statistics.crf import IMPOSSIBLE, likeliest_stretches
from purport.understanding.statistics.pretrained import ENTAILMENT
from purport.understanding.statistics.sentences import phrase_words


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
    intent = next(iter(analysis.intents))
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
    ],
)
def test_a_few_examples_generalise(cafe, text, meaning):
    assert understood(cafe, text) == meaning


@pytest.mark.parametrize("text", ["how much is a latte", "how much is a mocha"])
def test_a_reject_is_nearer_to_its_like_than_any_example(cafe, text):
    assert all(each.reject_lead > 0 for each in cafe.analyse(text).intents.values())


def test_another_topic_is_far_from_every_intent(cafe):
    far = cafe.analyse("who won the game last night").intents.values()
    assert max(each.topic for each in far) < cafe.analyse("a mocha").intents["order"].topic / 2


def test_only_an_intents_own_slots_are_tagged(cafe):
    analysis = cafe.analyse("remind me to get a large latte")
    assert {span.slot for span in analysis.spans("note")} == {"note"}
    assert analysis.spans("cancel") == analysis.spans("no such intent") == []


@given(st.text() | st.text("aé's 25%.,’½", max_size=30) | st.just("large latte " * 100))
def test_any_text_gives_scores_and_spans_in_order(cafe, text):
    analysis = cafe.analyse(text)
    scores = [nearness.score for nearness in analysis.intents.values()]
    assert scores == sorted(scores, reverse=True)
    assert np.isfinite([*analysis.intents.values()]).all()
    done = 0
    for span in analysis.spans("order"):
        assert done <= span.start < span.end <= len(text)
        assert 0 <= span.probability <= 1 + 1e-6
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
    assert {text: understood(models, text)[0] for text in said} == said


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


def test_a_name_ends_before_its_possessive():
    models = TextModels(stored({"call": ["call [Ann](name)", "phone [Bob](name)'s office"]}))
    assert understood(models, "Phone Ann’s office") == ("call", {"name": "Ann"})


def test_training_repeats_and_damage_is_noticed():
    first, second = (stored({"call": ["call [Ann](name)"]}) for _ in range(2))
    assert first == second
    for damaged in (b"", first[:-1], first[:5000] + bytes([first[5000] ^ 1]) + first[5001:]):
        assert not is_current(damaged)
    assert is_current(first)


def test_examples_need_words():
    with pytest.raises(PurportError, match="no example has any words"):
        stored({"go": ["..."]})


def test_a_filled_cache_needs_no_download(monkeypatch):
    folder = minilm.download(), entailment.download()
    monkeypatch.setattr(hub, "download", lambda *_: pytest.fail("the hub was asked"))
    assert (minilm.download(), entailment.download()) == folder


def test_word_pieces_are_those_of_the_real_tokenizer():
    tokenizers = pytest.importorskip("tokenizers")
    real = tokenizers.BertWordPieceTokenizer(str(minilm.download()[1]))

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


@pytest.mark.parametrize("seed", range(5))
def test_the_crf_agrees_with_brute_force(seed):
    chance = np.random.default_rng(seed)
    scores, steps = chance.normal(size=(4, 5)), chance.normal(size=(5, 5))
    steps[[0, 3, 4], 2] = steps[[0, 1, 2], 4] = IMPOSSIBLE
    weights = path_weights(scores, steps)
    best = max(weights, key=weights.get)
    found = list(likeliest_stretches(scores, steps))
    assert [first for first, *_ in found] == [at for at, label in enumerate(best) if label % 2]
    for first, end, slot, probability in found:
        own = (2 * slot + 1, *[2 * slot + 2] * (end - first - 1))
        assert best[first:end] == own
        alike = (p for p in weights if p[first:end] == own and p[end : end + 1] != (own[0] + 1,))
        assert probability == pytest.approx(sum(map(weights.get, alike)) / sum(weights.values()))


def test_the_entailment_graph_agrees_with_its_makers_code():
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    pinned = {
        "pretrained_model_name_or_path": ENTAILMENT.repository,
        "revision": ENTAILMENT.revision,
    }
    tokenizer = transformers.AutoTokenizer.from_pretrained(**pinned)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(**pinned).eval()
    tuned = {name: torch.tensor(values) for name, values in ENTAILMENT.tuned_weights().items()}
    model.load_state_dict(tuned, strict=False)
    for a, b in [("close the door", "unlock the door"), ("what's the depth", "how deep is it")]:
        with torch.no_grad():
            logits = model(**tokenizer([a, b], [b, a], return_tensors="pt")).logits
        theirs = (logits[:, 1] - logits[:, [0, 2]].logsumexp(1)).tolist()
        ours = entailment.shared_entailment(1).both_ways(a.split(), b.split())
        assert ours == pytest.approx(theirs, abs=0.6)
