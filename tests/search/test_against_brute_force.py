"""The two passes must give what trying every sentence gives."""

import functools
import itertools
import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from purport.grammar import network as compiler
from purport.grammar.cfg import Grammar, Production, Ref
from purport.grammar.tags import Value
from purport.search.nbest import Searcher
from purport.search.text import TextSearcher

SPELLINGS = {"a": [[1]], "b": [[2, 1], [3]], "c": [[1, 3]], "d": [[2]]}
NAMES = ["S", "X", "Y"]
words = st.sampled_from(sorted(SPELLINGS))
symbols = st.one_of(words, st.sampled_from(NAMES).map(Ref), st.integers(0, 2).map(Value))


@st.composite
def productions(draw):
    body = draw(st.lists(symbols, max_size=3))
    if any(isinstance(symbol, Ref) for symbol in body):  # or a cycle could emit tags for ever
        body.insert(draw(st.integers(0, len(body))), draw(words))
    return Production(tuple(body), -draw(st.integers(3, 20)) / 7)


grammars = st.fixed_dictionaries(
    {name: st.lists(productions(), min_size=1, max_size=3) for name in NAMES}
).map(lambda rules: Grammar(rules, "S"))


def sentences(grammar, longest):
    """{(words, tags): weight} of every derivation of at most `longest` words."""
    found, pending = {}, [((), (), 0.0, (Ref(grammar.start),))]
    while pending:
        said, tags, weight, rest = pending.pop()
        if len(said) + sum(isinstance(symbol, str) for symbol in rest) > longest:
            continue
        if not rest:
            found[said, tags] = max(weight, found.get((said, tags), -math.inf))
        elif isinstance(rest[0], str):
            pending.append(((*said, rest[0]), tags, weight, rest[1:]))
        elif isinstance(rest[0], Ref):
            for rule in grammar.rules[rest[0].name]:
                pending.append((said, tags, weight + rule.weight, rule.symbols + rest[1:]))
        else:
            pending.append((said, (*tags, rest[0]), weight, rest[1:]))
    return found


def best_alignment(scores, said):
    @functools.cache
    def rest(frame, index, units, current):
        if not units and index < len(said):
            variants = SPELLINGS[said[index]]
            return max(rest(frame, index + 1, tuple(v), current) for v in variants)
        if frame == len(scores):
            return -math.inf if units else 0.0
        options = [(0, units), (current, units), *([(units[0], units[1:])] if units else [])]
        return max(scores[frame, u] + rest(frame + 1, index, left, u) for u, left in options)

    return rest(0, 0, (), 0)


@pytest.fixture(params=["copied", "called"])
def compile_network(request, monkeypatch):
    if request.param == "called":
        monkeypatch.setattr(compiler, "_COPY_LIMITS", (0,))
    return compiler.compile_network


fixtures_are_constant = settings(
    suppress_health_check=["function_scoped_fixture", "too_slow", "filter_too_much"]
)


@fixtures_are_constant
@given(grammars, st.integers(0, 2**32 - 1), st.integers(1, 5), st.booleans())
def test_n_best_list_is_exact(compile_network, grammar, seed, frames, by_words):
    scores = -np.random.default_rng(seed).exponential(2, (frames, 4)).astype(np.float32)
    network = compile_network(grammar)
    searcher = Searcher(network, [SPELLINGS[word] for word in network.words], by_words)
    paths = searcher.search(scores, 5)

    totals = {
        (said, tags): weight + best_alignment(scores, said)
        for (said, tags), weight in sentences(grammar, frames).items()
    }
    for path in paths:
        key = tuple(word.text for word in path.words), tuple(tag for _, tag in path.tags)
        assert path.score <= totals[key] + 1e-3
        leading = scores[: path.words[0].start if path.words else frames, 0].sum()
        parts = leading + path.weight + sum(word.score for word in path.words)
        assert parts == pytest.approx(path.score, abs=1e-3)
    best = {}
    for key, total in totals.items():
        kind = key if by_words else key[1]
        best[kind] = max(total, best.get(kind, -math.inf))
    expected = sorted((total for total in best.values() if total > -math.inf), reverse=True)[:5]
    assert [path.score for path in paths] == pytest.approx(expected, abs=2e-3)


@fixtures_are_constant
@given(grammars, st.lists(words, max_size=4))
def test_typed_words_parse_just_when_the_grammar_has_them(compile_network, grammar, typed):
    searcher = TextSearcher(compile_network(grammar))
    language = sentences(grammar, 4)
    for sentence in {tuple(typed), *(said for said, _ in list(language)[:5])}:
        found = {tuple(tag for _, tag in path.tags) for path in searcher.parse(sentence, 1000)}
        assert found == {tags for said, tags in language if said == sentence}


@fixtures_are_constant
@given(grammars, st.lists(words, min_size=1, max_size=4))
def test_the_chart_finds_the_best_parse_when_a_star_gives_up(
    compile_network, monkeypatch, grammar, typed
):
    monkeypatch.setattr("purport.search.text._TEXT_BUDGET", 1)
    # A tag that hides left recursion makes a cycle that reads no word, which the chart cuts.
    bodies = (rule.symbols for rules in grammar.rules.values() for rule in rules)
    assume(not any(hides_a_left_corner(body) for body in bodies))
    searcher, language = TextSearcher(compile_network(grammar)), sentences(grammar, 4)
    for sentence in {tuple(typed), *(said for said, _ in list(language)[:5] if said)}:
        weights = {tags: weight for (said, tags), weight in language.items() if said == sentence}
        paths = searcher.parse(sentence, 1)
        assert len(paths) == bool(weights)
        for path in paths:
            assert path.score == pytest.approx(max(weights.values()), abs=1e-3)
            assert weights[tuple(tag for _, tag in path.tags)] == pytest.approx(
                path.score, abs=1e-3
            )


def hides_a_left_corner(body):
    before_a_word = list(itertools.takewhile(lambda symbol: not isinstance(symbol, str), body))
    return any(isinstance(symbol, Ref) for symbol in before_a_word[1:])


def test_a_long_sentence_of_an_ambiguous_grammar_is_still_heard():
    s = Ref("S")
    bodies = [("a",), ("a", s, s), ("a", s, s, s), ("a", s, "d", s), ("a", s, s, "d")]
    rules = [Production((*body, Value(index)), -1.0) for index, body in enumerate(bodies)]
    network = compiler.compile_network(Grammar({"S": rules}, "S"))
    scores = np.full((80, 4), -30, np.float32)
    scores[::2, 1] = scores[1::2, 0] = 0
    searcher = Searcher(network, [SPELLINGS[word] for word in network.words])
    assert [word.text for word in searcher.search(scores, 1)[0].words] == ["a"] * 40


@fixtures_are_constant
@given(grammars, st.integers(0, 2**32 - 1))
def test_a_pruned_search_finds_the_best_path_among_impossible_sounds(monkeypatch, grammar, seed):
    monkeypatch.setattr("purport.search.nbest._UNPRUNED_VERTICES", 0)
    rng = np.random.default_rng(seed)
    scores = np.where(rng.random((4, 4)) < 0.3, -np.inf, -rng.random((4, 4))).astype(np.float32)
    scores[:, 0] = np.maximum(scores[:, 0], -100)
    network = compiler.compile_network(grammar)
    paths = Searcher(network, [SPELLINGS[word] for word in network.words]).search(scores, 1)
    totals = (w + best_alignment(scores, said) for (said, _), w in sentences(grammar, 4).items())
    best = max(totals, default=-math.inf)
    assert (paths[0].score if paths else -math.inf) <= best + 1e-3
    if best > -20:  # within the beam
        assert paths[0].score == pytest.approx(best, abs=1e-3)
