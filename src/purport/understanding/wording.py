"""What English wording says in any app: the ways to ask, and what kind of sentence it is.

Tokens are spoken words, and `{name}` for a slot.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

Form = Literal["negation", "question", "remark"]

FILLERS = frozenset("uh uhh uhm um umm er err erm hm hmm mm mmm ah eh".split())
ARTICLES = frozenset("a an the some my our".split())
CONJUNCTIONS = frozenset("and then also plus".split())
# Listened for in any app, since what a sentence does hangs on hearing them right.
COMMON_PHRASES = [
    tuple(phrase.split())
    for phrase in """uh, um, hi, please, thanks, thank you, i'd like, i would like, i'd love,
    i want, i need, i'll have, i'll take, i'll get, i'll try, i'll go with, can i, could i, may i,
    can you, could you, would you, get, have, do, give me, get me, make me, let me, how about,
    any chance, no, wait, sorry, i mean, i meant, actually, make that, make it, don't, not, never,
    i can't, i had, did you, is, was, how much""".split(",")
]
# These help to tell commands apart, but no command hangs on one.
_LIGHT = frozenset(
    """get give make bring fetch grab send serve fix pour brew prepare whip order put add set turn
    switch change start do use try pop throw stick need want ring hook hit sort rustle knock
    to for at in into of with from by it that this them one ones me us i we you your there here
    now today please just maybe like really another cup glass bit go i'd i'll i'm""".split()
)

_SOFT = r"(?: (?:please|just|maybe|perhaps|possibly|really|actually|also|kindly|quickly|probably))*"
_HAVE = (
    r"(?:have|get|grab|take|order|try|do|snag|pick up|put in|ask for|go (?:for|with)|start with"
    r"|(?:trouble|bother) you for)"
)
_NICE = (
    r"(?:be |sounds? )(?:really |so |just )?"
    r"(?:great|nice|lovely|good|perfect|fine|wonderful|amazing|awesome|brilliant|fantastic|ideal)"
)
_REQUESTS = (
    rf"(?:do you (?:think|suppose|reckon) )(?:that )?(?:you (?:can|could)|i (?:can|could){_SOFT}"
    rf"(?: {_HAVE})?)",
    r"(?:i (?:was|am)|i'm|just)(?: just)? (?:wondering|hoping)(?: for| if| whether| that)?"
    rf"(?: (?:to|i (?:could|can|might))(?: {_HAVE})?| you (?:could|can|would))?",
    rf"i wonder if (?:i (?:could|can|might)(?: {_HAVE})?|you (?:could|can|would))",
    rf"(?:is there )?any (?:chance|way)(?: of| that)?(?: (?:i|we) (?:could|can)(?: {_HAVE})?"
    r"| you (?:could|can))?",
    rf"(?:is it|would it be) (?:possible|okay|ok|all right)(?: for (?:me|you))? to(?: {_HAVE})?",
    r"(?:would|do) you mind(?: (?:making|getting|bringing|fixing|pouring|brewing|turning"
    r"|switching|setting|putting|giving))?",
    rf"(?:do you )?mind if i {_HAVE}",
    rf"(?:can|could|may|might) (?:i|we){_SOFT}(?: {_HAVE})?",
    rf"(?:can|could|would|will) (?:you|someone|somebody){_SOFT}"
    r"(?: be (?:able|so (?:kind|good) as|(?:kind|good) enough) to| be a dear and)?",
    r"why (?:don't|not)(?: you| we)?(?: have)?|(?:don't|do not)(?: let me)? forget(?: to)?",
    r"(?:how|what) about",
    rf"(?:i|we){_SOFT} (?:want|need|wanna|fancy|crave|feel like(?: having)?|gotta|have to|got to"
    rf"|wanted)(?: you to| to)?(?: {_HAVE})?",
    rf"(?:(?:i|we){_SOFT} would|(?:i|we)'d|would){_SOFT}(?: quite| very much)?"
    r" (?:like|love|prefer|enjoy|appreciate|kill for|go for)"
    rf"(?: it if you(?: could| would)?| you to| to)?(?: {_HAVE})?",
    r"i (?:wouldn't|would not) (?:mind|say no to)",
    rf"(?:(?:i|we){_SOFT} (?:will|shall)|(?:i|we)'ll|(?:i'm|i am|we're){_SOFT} (?:gonna|going to))"
    rf"{_SOFT} (?:{_HAVE}|need|be having|stick with|settle for)",
    rf"(?:i|we) (?:could|might){_SOFT} (?:use|do with|murder|{_HAVE})",
    rf"(?:i'm|i am|we're){_SOFT} (?:after|craving|feeling(?: like)?|having|ordering|getting"
    r"|going (?:with|for)|in need of|(?:in the mood|dying|looking|ready|here|desperate|up) for)",
    r"(?:i'm|i am|i was) thinking(?: of| about)?|i've decided on|(?:it's )?time (?:for|to)",
    rf"(?:let (?:me|us)|lemme|let's)(?! see| think| start (?:again|over)){_SOFT}(?: {_HAVE})?",
    r"gimme|go ahead and|(?:be|make) sure to",
    r"(?:hook|set|fix|sort|start) (?:me|us) (?:up|out|off) with|put me down for|treat me to",
    r"(?:whip|brew|rustle|knock|ring|fix|serve|cook)(?: me| us)? up",
    r"(?:what|all) i(?: really)? (?:want|need) is|what i'd (?:like|love) is",
    r"(?:that's|is) what i(?:'d like| want| need|'m after|'m having|'ll have)",
    r"(?:mine's|mine is|my order is|it'll be|that'll be|make (?:it|that|mine))(?! all| it)",
    rf"(?:that |it )?(?:would|will) (?:{_NICE}|do(?: nicely| it)?|hit the spot)|that'd {_NICE}",
    r"(?:that )?sounds (?:really )?(?:good|great|nice|lovely|perfect)",
)
_ASIDES = (
    r"please|thank you(?: (?:so|very) much)?|thanks(?: a lot| so much| very much)?|cheers",
    r"(?:hi|hello|hey|hiya|howdy)(?: there)?|good (?:morning|afternoon|evening)|^morning",
    r"excuse me|pardon me|sorry|you know(?: what)?|i mean",
    r"let(?:'s| me) (?:see|think|start (?:again|over)(?= ))",
    r"i (?:think|guess|suppose|reckon)|(?:hang|hold) on|one (?:sec|second|moment)",
    r"^(?:right|well|so|now|yes|sure|wait)|yeah|yep|okay|ok|alright|all right|oh|actually",
    r"if you (?:don't mind|can|could|would|please|will)|if (?:that's|it's) (?:okay|ok|all right"
    r"|alright|possible|no trouble|not too much trouble)|if possible",
    r"when(?:ever)? (?:you (?:can|get (?:a|the) chance|(?:have|get) a (?:sec|second|moment|minute))"
    r"|you're ready)",
    r"(?:that's|that is|that'll be|that will be) (?:all|it|everything)",
    r"right (?:away|now)|straight away|real quick|asap|as well|too$|this (?:time|morning)",
    r"(?:in|on|to) (?:it|that|there)$|on top|for (?:me|us|here)|to (?:go|take away)$",
    r"(?:made|done|served|topped)(?= with)|sized|i was (?:going to|gonna)(?! [a-z])",
    r"(?:will|would|could) you$|instead",
)


def _any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})(?!\S)")


_REQUEST, _ASIDE = _any_of(_REQUESTS), _any_of(_ASIDES)
_NEGATOR = r"(?:not|never|\w+n't|cannot|dont|nobody|neither|nor|no (?:more|longer|need))"
_NEGATION = _any_of([_NEGATOR])
# Of the main verb, or of a value. Others, as in "why can't I log in", leave a request standing.
_NEGATED = re.compile(
    rf"(?:^|\b(?:but|and) (?!i |we ))"
    rf"(?:(?:i|we|you|i'd|do|must|should|would|rather|really|just|to) )*"
    rf"(?!can't |couldn't |cannot )"
    rf"{_NEGATOR}(?: (?:to|you|want|need|have|wish|an?|the|any))* (\S+)"
    rf"|\b(?:{_NEGATOR}|no|without|except)(?: (?:an?|the|any|on|in|at|to|for|from))* (\{{\S+)"
)
_QUESTION = re.compile(
    r"(?:(?:and|but) )?(?:(?:what|who|where|when|how|why|which)(?:'?s)?|whose|is|are|was|were"
    r"|does|did|has|should|shall|am|can|could|would|will|(?:do|have) (?:you|i|we|they))(?!\S)"
)
_REMARK = re.compile(
    r"(?:i|we|you|s?he|it|they|there|someone|somebody)(?:'\w+ | (?!an? |\{))"
    r"|that's |(?:(?!that |which |who |what |where |when )\S+ ){1,8}"
    r"(?:is|are|was|were|had|has|did)(?!\S)"
)


class Gist(NamedTuple):
    """A sentence without its courtesies. Words are stems."""

    content: frozenset[str]
    light: frozenset[str]
    forms: frozenset[Form]
    negated: frozenset[str]


def gist(tokens: Sequence[str]) -> Gist:
    said = " ".join(token for token in tokens if token not in FILLERS)
    plain, requests = _REQUEST.subn("", said)
    while plain != (shorter := " ".join(_ASIDE.sub("", plain).split())):
        plain = shorter
    words = [word for word in plain.split() if word not in ARTICLES and word not in CONJUNCTIONS]
    forms: set[Form] = {"negation"} if _NEGATION.search(plain) else set()
    if not requests and _QUESTION.match(plain):
        forms.add("question")
    elif not requests and _REMARK.match(plain):
        forms.add("remark")
    # Where courtesies are all there is, as in "thank you", they are the content.
    content = [word for word in words if word not in _LIGHT] or words or said.split()
    light = _LIGHT.intersection(words).difference(content)
    negated = {stem(verb or value) for verb, value in _NEGATED.findall(plain)}
    return Gist(frozenset(map(stem, content)), light, frozenset(forms), frozenset(negated))


def is_light(word: str) -> bool:
    return word in _LIGHT or word in ARTICLES or word in CONJUNCTIONS


def stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def without_courtesies(said: Sequence[str]) -> range:
    """The positions that are left when polite openings and closings are cut off."""
    first, last = 0, len(said)
    while opening := _opening(" ".join(said[first:last])):
        first += len(opening.split())
    for start in range(last - 1, first, -1):
        if _ASIDE.fullmatch(" ".join(["_", *said[start:last]]), 2):
            last = start
    return range(first, last)


def _opening(text: str) -> str:
    match = _REQUEST.match(text) or _ASIDE.match(text)
    return match[0] if match else ""
