"""Whatever slip a grammar has, it is read or refused with a message."""

import contextlib
import random
import re

import pytest

import purport
from purport.formats.reading import read_source

SAMPLES = {
    "a.gram": """#ABNF 1.0 UTF-8;\nlanguage en; root $a; base <./>; meta "a" is "b";
        public $a = /2/ go $b {out.s=rules.b; out.intent="x"} | ($b {L})<1-3 /0.5/> [$<a.gram#a>];
        $b = one!en {out=1} | "t wo" {!{out={a:meta.current().text}}!} | $GARBAGE;""",
    "a.grxml": """<grammar xmlns="http://www.w3.org/2001/06/grammar" version="1.0" xml:lang="en">
        <rule id="a" scope="public"><one-of><item weight="2" repeat="1-2" repeat-prob="0.5">go
        <tag>out.s=1</tag></item><item>on <ruleref uri="a.grxml#a"/></item></one-of></rule>
        </grammar>""",
    "a.jsgf": r"""#JSGF V1.0 UTF-8 en; grammar p.a; import <a.*>;
        public <a> = /2/ go <b> | /1/ (<a.b> {x\}})+ [<a>] "a \" b"*; <b> = one {ONE} | <NULL>;""",
    "a.gsl": """#include "a.gsl"\n.A [(?go~.5 B:b +dtmf-1)~0.5 {<s $b.x> <intent "i">}
        (*[a b] {<t $string>} ;purport Add [1]\n A) {<intent null>}] B one {return([<x -2.5>])}""",
    "a.ini": """[A]\nr = (a:b | c){t:u!upper} [1..5,2]{n!int}
        go (<A.r> x):(y z){w} $rhasspy/days{d} (:){k:v} (1..3 b:){q!float}\n[B]\n<A.r>{v}""",
}
SLIPS = [*'()[]{}<>|*+?:;!$/"\\.,=~#-0 \n\0é٣²', "9" * 500, "1e99", "null", ""]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_grammar_is_read_or_refused(write, name):
    assert read_source(write(SAMPLES[name].encode(), name)).sentences
    draw, tokens = random.Random(0), re.findall(r"\w+|\s+|\W", SAMPLES[name])
    for _ in range(300):
        damaged = list(tokens)
        damaged[draw.randrange(len(tokens))] = draw.choice(draw.choice([SLIPS, tokens]))
        with contextlib.suppress(purport.PurportError):
            assert read_source(write("".join(damaged).encode(), name)).sentences


def test_weights_far_apart_keep_both_alternatives(write):
    text = f"#JSGF V1.0; grammar a; public <a> = /1e99/ go | /0.{'0' * 300}1/ stop;"
    assert purport.load(write(text, "a.jsgf")).parse("stop").accepted
