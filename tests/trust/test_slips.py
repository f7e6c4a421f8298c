"""Whatever slip a file has, it is read or refused with a message."""

import contextlib
import json
import random
import re
from functools import partial

import pytest

import purport
from purport.definition.patterns import form_pattern, surface_matcher
from purport.evaluation.comparison.experiment_file import read_experiment
from purport.evaluation.scoring import score
from purport.formats.list_notation import read_lists_file
from purport.formats.reading import read_source
from purport.grammar.features.notation import load_feature_grammar
from purport.languages.english import ENGLISH
from purport.ngram.arpa_reader import read_arpa
from purport.ngram.class_file import read_classes
from purport.ngram.corpus import read_turns

ROUNDS = 100
SLIPS = [*"()[]{}<>|*+?:;!$@^/\"'\\.,=~#-0 \n\r\0é٣²", "9" * 5000, "1e999", "nan", "null", ""]
SLIPS += ["\\ud800", "\\u0000", "[]", "{}", "true", "..", "[" * 2000]


def slipped(text):
    draw, tokens = random.Random(0), re.findall(r"\w+|\s+|\W", text)
    for _ in range(ROUNDS):
        damaged = list(tokens)
        for _ in range(draw.choice([1, 1, 2])):
            damaged[draw.randrange(len(tokens))] = draw.choice(draw.choice([SLIPS, tokens]))
        yield "".join(damaged)


def scored(path):
    return score(path, path)


def scored_by_time(path):
    path.with_suffix(".ctm").write_text("f a 0.1 0.2 go\nf a 2.5 0.2 on\n")
    return score(path, path.with_suffix(".ctm"))


def arpa_scores(path):
    return read_arpa(path).evaluate(["a b c", "a x y"])


FILES = {
    "app.yaml": (
        read_source,
        """lists: {a: {b: [c]}, n: {range: [1, 9], step: 2}, t: {type: time}}
pronunciations: {b: bee}
intents:
  go:
    examples: ["go [2](x:n) [c](a=b)"]
    patterns: ["^ go ... {n}", {form: "go(object=_)", slots: {k: 1}}]
    slots: {x: required}
reject: [stop]""",
    ),
    "rhino.yaml": (
        read_source,
        """context:
  expressions: {go: ["@m (a, b) [c, $s:t] $pv.Percent:p"]}
  slots: {s: [d, 12]}
  macros: {m: ["[e, f]"]}""",
    ),
    "home.yaml": (
        read_source,
        """language: en
intents: {Go: {data: [{sentences: ["<r> {a}"], slots: {k: 1}, requires_context: {d: e}}]}}
lists: {a: {values: [{in: "b[s]", out: 1, context: {d: e}}]}, n: {range: {from: 1, to: 9}}}
expansion_rules: {r: "go [{n}]"}
skip_words: [please]""",
    ),
    "app.jsonl": (
        read_source,
        '{"id": 1, "text": "a b", "intent": "go", "slots": {"s": 2}, "spans": [[2, 3, "s"]]}\n'
        '{"audio": "a.wav", "text": "a c", "intent": "go", "slots": {"s": "c"}}',
    ),
    "scored.jsonl": (scored, '{"id": 1, "text": "a 2", "intent": "go", "slots": {"s": 2}}'),
    "lists.json": (read_lists_file, '{"a": ["b", {"c": ["d"]}], "n": {"range": [1, 9]}}'),
    "experiment.yaml": (
        read_experiment,
        "app: a\ntest: t.jsonl\nnoise: n.wav\nsnr: [clean, 6]\nsample: 5\ntoday: 2030-01-02\n"
        "configurations: {a: {strategy: words, depth: 3}, b: {hypotheses: h.trn}}",
    ),
    "a.fg": (
        load_feature_grammar,
        """feature f: x | y default x; category s, n: f; start s; include "a.fg";
macro c [f=!x]; macro m(p) { n[@c] -> p => p; } @m("dog");
s[f=V] -> "a"? n[f=V] ("b" | "c") n[f=*] => $1(k=$2 / z, 2) ~1.5 ; n -> ();""",
    ),
    "a.arpa": (
        arpa_scores,
        "\\data\\\nngram 1=4\nngram 2=2\n\n\\1-grams:\n-99 <s> -0.3\n-0.5 a -0.2\n-0.6 b\n"
        "-0.7 </s>\n\n\\2-grams:\n-0.1 <s> a\n-0.2 a b\n\n\\end\\\n",
    ),
    "turns.jsonl": (read_turns, '{"text": "a b", "speaker": "c", "role": 1}'),
    "classes.yaml": (read_classes, "a: [b, c d]\ne: {f: 3, g: 0.5}"),
    "a.trn": (scored, "go { on / off / @ } now;x (a_1)\n;; note\nstop (a_2)"),
    "a.stm": (scored_by_time, "f a s 0 2 <o> go { on / @ }\nf a s 2 3 stop"),
    "a.ctm": (
        scored,
        "f a 0.1 0.2 go\nf a * * <ALT_BEGIN>\nf a 1 1 on\nf a * * <ALT>\nf a 1 1 @\n"
        "f a * * <ALT_END>",
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_with_slips_is_read_or_refused(write, name):
    read, text = FILES[name]
    assert read(write(text.encode(), name))
    refused = 0
    for damaged in slipped(text):
        try:
            read(write(damaged.encode(), name))
        except purport.PurportError as error:
            refused += 1
            assert name in str(error), damaged
    assert refused


def test_a_template_with_slips_is_read_or_refused(write):
    for template in slipped("go light[s] (a;b c) (d|<r>)x {l:s}'s {0..9,3:n} \\( <r>"):
        app = {"intents": {"go": {"templates": template}}, "rules": {"r": "e[f]"}}
        with contextlib.suppress(purport.PurportError):
            assert read_source(write(json.dumps(app))).sentences


@pytest.mark.parametrize(
    ("read", "pattern"),
    [
        (partial(surface_matcher, spoken=ENGLISH.spoken), "^ !a b|c_d ... {e} !f $"),
        (form_pattern, 'a|"b c"(r=_(d), {e})'),
    ],
)
def test_a_pattern_with_slips_is_read_or_refused(read, pattern):
    for damaged in slipped(pattern):
        with contextlib.suppress(ValueError):
            assert read(damaged)
