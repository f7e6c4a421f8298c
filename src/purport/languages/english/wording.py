"""English courtesies and closed classes. Nothing here belongs to the field of any one app."""

import re

from purport.languages.wording import PartKind, Wording, any_of


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ARTICLES = _words("a an the some my our")
_DETERMINERS = _ARTICLES | _words("this that these those your his her their its all any both each")
_PREPOSITIONS = _words("to for at in into onto of with from by about as")  # but no particle: "on"
_PRONOUNS = _words("i me we us you it them he she they him there here one")
_AUXILIARIES = _words(
    "am is are was were be been do does did have has had can could will would shall should may "
    "might must i'm i've i'd i'll we're we've you're it's that's there's"
)

_SOFT = r"(?: (?:please|just|maybe|perhaps|possibly|really|actually|also|kindly|quickly))*"
_THING = r"(?= (?:an?|the|some|my|our|\{\S+) | \{\S+$)"
_VALUE = r"(?= (?:(?:an?|the|some) )?\{)"
_TAKE = rf"(?:(?:have|get){_THING}|(?:take|try|do|grab|order|go (?:for|with)){_VALUE})"
_HAVE = rf"(?: {_TAKE})?"  # asking to have a thing is asking for it
_REQUESTS = (
    rf"do you (?:think|suppose|reckon) (?:that )?(?:you|i|we) (?:can|could){_SOFT}{_HAVE}",
    r"(?:i (?:was|am)|i'm|just)(?: just)? (?:wondering|hoping)(?: for| if| whether| that)?"
    rf"(?: (?:to|(?:i|we|you) (?:could|can|might|would)){_HAVE})?",
    rf"i wonder if (?:i|we|you) (?:could|can|might|would){_HAVE}",
    rf"(?:is there )?any (?:chance|way)(?: of| that)?(?: (?:i|we|you) (?:could|can){_HAVE})?",
    rf"(?:is it|would it be) (?:possible|okay|ok|all right)(?: for (?:me|you))? to{_HAVE}",
    r"(?:would|do) you mind(?! if)",
    rf"(?:can|could|may|might) (?:i|we){_SOFT}{_HAVE}",
    rf"(?:can|could|would|will) (?:you|someone|somebody){_SOFT}"
    r"(?: be (?:able|so (?:kind|good) as|(?:kind|good) enough) to)?",
    r"why don't (?:you|we)|(?:how|what) about",
    rf"(?:i|we){_SOFT} (?:want|need|wanna)(?: you to| to)?{_HAVE}",
    rf"(?:(?:i|we){_SOFT} would|(?:i|we)'d){_SOFT} (?:like|love|prefer|appreciate)"
    rf"(?: it if you(?: could| would)?| you to| to)?{_HAVE}",
    r"i (?:wouldn't|would not) mind",
    rf"(?:(?:i|we) will|(?:i|we)'ll){_SOFT} (?:{_TAKE}|(?:take|need){_THING})",
    rf"(?:i'm|i am|we're){_SOFT} (?:having|after|(?:going to|gonna) {_TAKE}){_VALUE}",
    rf"(?:let (?:me|us)|lemme){_SOFT} {_TAKE}",
    rf"let's(?! see| think){_SOFT}{_HAVE}",
    rf"(?:(?:give|get) (?:me|us)|gimme){_THING}",
    rf"(?:make|bring) (?:me|us){_VALUE}",
    r"go (?:ahead )?and|(?:i|we) could (?:do with|use)|be sure to|make (?:it|that)(?= (?:an? )?\{)",
    r"(?:that |it )?would be (?:great|nice|lovely|good|perfect)$",
)
_COURTESIES = (
    r"please|kindly|thank you(?: (?:so|very) much)?|thanks(?: a lot| so much| very much)?|cheers",
    r"if you (?:don't mind|can|could|would|please|will)$|if (?:that's|it's) (?:okay|ok|all right"
    r"|alright|possible|no trouble)|if possible",
    r"when(?:ever)? (?:you (?:can|get (?:a|the) chance|(?:have|get) a (?:sec|second|moment|minute))"
    r"|you're ready)",
    r"(?<= )(?:me|us)(?= (?:an?|some) \{)",
    r"for (?:me|us)|(?:will|would|could) you$",
)
_ASIDES = (
    r"(?:hi|hello|hey|hiya)(?: there)?|^good (?:morning|afternoon|evening)",
    r"^(?:(?:quick|one more|another) question|one more thing|(?:just )?curious|out of curiosity)",
    r"^(?:you know what|sorry to bother you|anyway|great|perfect)|by the way",
    r"excuse me|pardon me|sorry|you know|i mean",
    r"let(?:'s| me) (?:see|think|start (?:again|over)(?= ))",
    r"i (?:think|guess|suppose|reckon)|^(?:hang|hold) on",
    r"^(?:right|well|so|yes|sure|and)|yeah|yep|okay|ok|alright|all right|oh|actually|just|maybe",
    r"right (?:away|now)|now|straight away|real quick|asap|immediately|as well$|too$",
    r"(?:that's|that is|that'll be|that will be) (?:all|it)$|this time$",
    r"number(?= \{)|back(?= (?:on|off)\b)|in here$",
)
_CORRECTIONS = (
    r"no|nope|wait|sorry|actually|oops|oh|or(?= actually| rather| no)|rather",
    r"i meant?(?: to say)?|i said|correction",
    r"(?:let's |better |can you |could you )?make (?:it|that)|scratch that|(?:hang|hold) on",
    r"(?:change|switch) (?:it|that) to|on second thoughts?",
)

_COUNT = (
    r"(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen(?<!canteen)"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|dozen)"
)
_SPAN = r"(?:sec|second|min|minute|hour|day|week|fortnight|month|year)s?"
_PERIOD = r"(?:morning|afternoon|evening|night|weekend|weekday|day|week|month|year|hour|time)"
_NEGATOR = r"(?:not|never|\w+n't|cannot|dont|nobody|neither|nor|no (?:more|longer|need))"
_SHIFT = r"(?:increase|decrease|raise|lower|reduce|boost|extend|add|subtract)"
_PARTS: dict[PartKind, tuple[str, ...]] = {
    "time": (
        r"tomorrow|tonight|yesterday|later|soon|overnight|afterwards?|daily|hourly|weekly|monthly",
        r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|noon|midday|midnight|o'clock",
        r"at (?:sunrise|sunset|dawn|dusk|night|\w+time|breakfast|lunch|dinner)",
        rf"(?:this|next|last|every|each|all|in the|at the|for the) {_PERIOD}(?<!this time)",
        r"(?:in|for) a (?:bit|while|moment)|(?:in|every) #(?: \w+s$)?",
        rf"(?:in|for|after|every) (?:half )?(?:an?|one|a few|a couple of) {_SPAN}",
        rf"{_COUNT} {_SPAN}|(?:at|by) one$|(?:{_COUNT}|#) (?:am|pm|[ap] m)",
    ),
    "condition": (
        r"(?<!check )(?<!see )(?<!know )(?<!tell me )if|unless|whenever|(?<!at )once(?! more)",
        r"(?<!know )(?<!tell me )when(?! (?:is|are|was|were|do|does|did|will|can|should) )",
        r"(?<!a )while|(?:until|till|after|before|during)(?: [#@])?",
        r"as (?:soon|long) as|provided|in case",
    ),
    "exception": (
        r"except|but|apart from|aside from|other than|besides|excluding|without(?: [#@])?",
        r"instead of|rather than",
    ),
    "withdrawal": (
        r"(?<= )(?:never mind|nevermind|forget (?:it|that)|(?:cancel|scratch|ignore) that)",
        r"(?<= )(?:just kidding|on second thoughts?|changed my mind|leave it|no wait|wait no)",
        r"(?<= )(?:(?:no|nope|not|don't|wait)$|"
        r"no (?:hold|stop|cancel|leave|don't)|not (?:now|yet))",
    ),
    # Of the main verb, or of a value. Others, as in "why can't I log in", leave a request standing.
    "negation": (
        r"(?:^|(?<=but )|(?<=and ))(?:(?:no|i|we|you|i'd|do|must|should|would|rather|really|to) )*"
        rf"(?!can't |couldn't |cannot ){_NEGATOR}"
        r"(?: (?:to|you|want|need|have|wish|an?|the|any))* (?P<key>\S+)",
        rf"(?:{_NEGATOR}|no)(?: (?:an?|the|any|on|in|at|to|for|from))* [#@]",
    ),
    "question": (
        r"^(?:(?:what|who|where|when|how|why|which)(?:'?s)?|whose|is|are|was|were|does|did|has"
        r"|should|shall|am|can|could|would|will|(?:do|have) (?:you|i|we|they))",
    ),
    "remark": (
        r"^(?:can't|cannot|couldn't|that (?:is|was))",
        r"^(?:(?:i|we|you|s?he|it|they|there|that|someone|somebody)'\w+"
        r"|(?:i|we|you|s?he|it|they|there|someone|somebody)(?= (?!an? |[#@])))",
        r"^(?:(?!(?:that|which|who|what|where|when|how|why|if|whether|sure) )\S+ ){1,8}"
        r"(?:is|are|was|were|had|has|did|said|says|told)",
    ),
    "alternative": (r"or(?! (?:so|not))",),
    "addition": (r"(?<= )(?:and|then|plus)(?! (?:(?:an?|the|some|with) )?[#@])(?= )",),
    "extra": (r"(?<=[#@] )with(?! (?:(?:an?|the|some|my) )?[#@])(?: \w+)+$",),
    "number": (_COUNT, r"twice|half|halfway|double|triple"),
    "bound": (
        r"(?:over|under|above|below|beyond|past|within|between|at (?:least|most)"
        r"|(?:more|less|fewer|higher|lower) than|(?:maximum|minimum) of) #",
        r"#(?: \w+)? (?:or (?:more|less|fewer|above|below|over|under|higher|lower)"
        r"|at (?:least|most))",
    ),
    "sign": (r"(?:minus|negative) #", r"#(?: degrees?)? below"),
    "change": (
        r"(?P<key>up|down) #|(?:by|another|extra|further|additional|plus) #",
        rf"{_SHIFT}(?: (?!(?:to|at|on|in|for|of) |[#@] to )[^#\s]+){{0,3}} #",
        r"#(?: \w+)? (?:more|less|fewer|extra|further|higher|lower|warmer|cooler|colder|hotter"
        r"|louder|quieter|faster|slower|brighter|darker|longer|shorter|earlier)",
    ),
    "target": (r"to #",),
    # Only in free text that is to name a thing: "we need [to talk]".
    "clause": (r"^(?:to|of|for|it|me|us|him|them)|was|were",),
}

_UNITS = """
    second seconds sec secs; minute minutes min mins; hour hours; day days; week weeks;
    month months; year years; percent; degree degrees; fahrenheit; kelvin; radians;
    millimetre millimetres millimeter millimeters mm; centimetre centimetres centimeter centimeters
    cm; metre metres meter meters; kilometre kilometres kilometer kilometers km kph; inch inches;
    foot feet; yard yards; mile miles mph; knot knots; milligram milligrams mg; gram grams;
    kilogram kilograms kilo kilos kg; tonne tonnes ton tons; ounce ounces oz; pound pounds lb lbs
    quid; millilitre millilitres milliliter milliliters ml; litre litres liter liters;
    gallon gallons; pint pints; dollar dollars bucks; euro euros; cent cents pence; yen;
    volt volts; watt watts; amp amps; hertz; bar; psi; rpm; decibel decibels db; times
"""
_OPPOSITES = """
    on enable activate / off disable deactivate; up increase raise higher more / down decrease
    reduce lower less; louder / quieter softer; brighter brighten / darker dimmer dim;
    faster / slower; warmer hotter / cooler colder; start begin resume / stop pause end;
    open / close closed shut; lock locked / unlock unlocked; mute / unmute; arm / disarm;
    connect / disconnect; engage / disengage; add / remove delete; show / hide; next / previous;
    forward forwards / back backward backwards; left / right; in / out; accept / decline reject
"""


def _opposites() -> dict[str, frozenset[str]]:
    pairs = [[*map(_words, pair.split("/"))] for pair in _OPPOSITES.split(";")]
    return {word: sides[1 - n] for sides in pairs for n in (0, 1) for word in sides[n]}


def _with_agreement(text: str) -> str:
    """By the next word's spelling, which mostly tells its sound."""
    vowel = r"(?:[aei]|o(?!ne|nce)|u(?!ni|s[aeu])|hour)"
    return re.sub(rf"\ban?(?= ({vowel})?\w\w)", lambda found: "an" if found[1] else "a", text)


_SUBJECT = r"(?:i|we|you|s?he|it|they|there|that|this|someone|somebody|everyone|nobody)"
_BE = r"(?:'s|'m|'re| is| am| are| was| were)"
_OPEN_ENDED = "|".join(
    sorted(_DETERMINERS | _PREPOSITIONS | _AUXILIARIES | _words("not never like gonna and or"))
)

WORDING = Wording(
    fillers=_words("uh uhh uhm um umm er err erm hm hmm mmm ah eh"),
    articles=_ARTICLES,
    determiners=_DETERMINERS,
    prepositions=_PREPOSITIONS,
    pronouns=_PRONOUNS,
    auxiliaries=_AUXILIARIES,
    conjunctions=_words("and then also plus"),
    conjunction="and",
    with_agreement=_with_agreement,
    plural_ending="s",
    requests=any_of(*_REQUESTS),
    courtesies=any_of(*_COURTESIES),
    closings=_words("please thanks thank you"),
    asides=any_of(*_ASIDES),
    corrections=any_of(*_CORRECTIONS),
    negators=("no", "not"),
    common_phrases=[
        tuple(phrase.split())
        for phrase in """uh, um, hi, please, thanks, thank you, i'd like, i would like, i'd love,
        i want, i need, i'll have, i'll take, i'll get, can i, could i, may i, can you, could you,
        would you, get, have, do, give me, get me, let me, how about, any chance, no, wait, sorry,
        i mean, i meant, actually, make that, make it, don't, not, never, i can't, i had, did you,
        is, was, how much""".split(",")
    ],
    idle_phrases=[
        phrases.split(", ")
        for phrases in (
            "please, okay, hey, well, so, hi there, yes, now, just, alright, could you, i want to, "
            "can you please, i would like to, i think i need to, go ahead and, would you",
            "um, uh, like, you know, maybe, just, please",
            "please, thanks, thank you, for me, okay, if you can, would you, then, as well, now",
        )
    ],
    traps={
        "a negation": "don't {}",
        "a time": "{} tomorrow",
        "a condition": "{} if nobody is here",
        "a withdrawal": "{} actually no",
    },
    parts={kind: any_of(*patterns) for kind, patterns in _PARTS.items()},
    units={word: names.split()[0] for names in _UNITS.split(";") for word in names.split()},
    opposites=_opposites(),
    reversing_prefixes=("un", "de", "dis"),
    enquiry=any_of(r"^(?:show|tell|read|check|list|report|display|find|look up|give|get)"),
    quoting=any_of(
        r"notes?|messages?|memo|comment|text|say|saying|says|tell|ask|reply|announce|announcement"
        r"|broadcast|remind|reminder|dictate|write|type|log|record|search|query|translate|that \{\}"
    ),
    introducers=_words("called named titled saying says that as"),
    statement=re.compile(
        rf"{_SUBJECT}(?:'\w+)? \S|(?:\S+ ){{0,3}}\S+(?:{_BE}| has| have| looks?) \S"
    ),
    whole_statement=re.compile(
        rf"(?:{_SUBJECT}|(?:the|my|our|this) \S+){_BE}(?: \S+){{0,4}} (?!(?:{_OPEN_ENDED})$)\S+"
    ),
    reported=any_of(r"say|says|said|saying|tell|tells|told|ask|asks|asked|called|word|command"),
)
