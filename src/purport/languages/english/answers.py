"""English answers and prompts. Nothing here belongs to the field of any one app."""

from purport.languages.answers import Answers, Prompts
from purport.languages.wording import any_of


def _phrases(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",")]


_THAT = (
    r"(?:(?:all of )?(?:that|this|it)|everything|all|these|those|they|you"
    r"|(?:the |all |all the |all of that )?(?:details|information))"
)
_IS = r"(?:'?s|'re|'ll be|'d be| is| are| was| would be| will be| should be)"
_SEEMS = r"(?:sounds?|looks?|seems?)"
_VERY = r"(?:(?:all|just|very|really|quite|so|exactly|absolutely|totally|perfectly|about|indeed) )*"
_RIGHT = r"(?:right|correct|exact|accurate|true|confirmed)"
_GOOD = (
    r"(?:good|great|fine|perfect|ok|okay|alright|all right|excellent|wonderful|awesome|fantastic"
    r"|nice|cool|ideal|lovely|super|terrific|brilliant|better|acceptable|spot on)"
)
_WANTED = r"what (?:i|we)(?:'d| would)? (?:want|wanted|need|needed|like|said|meant|asked for)"
_NOT = r"(?:'?s not|'re not| is not| are not| was not| isn'?t| aren'?t| wasn'?t)"
ANSWERS = Answers(
    yes=any_of(
        r"yes|yeah|yea|yeh|yah|ya|ye|yeps?|yup|aye|affirmative|uh huh|mm hmm",
        r"of course|by all means",
        rf"{_THAT}{_IS} {_VERY}(?:{_RIGHT}|it|the one|{_WANTED})",
        r"(?:i (?:can |do )?)?(?:confirm(?: (?:the|my) \S+)?|agree|approve)",
        r"confirmed|agreed|approved",
        rf"(?:{_THAT}{_IS} |(?:{_THAT} )?(?:all )?{_SEEMS} ){_VERY}(?:{_GOOD}|{_RIGHT})",
        rf"{_THAT}(?:'ll| will| would| should)? (?:all )?(?:works?|suits? (?:me|us))(?: out)?",
        r"(?:you(?:'ve| have)? )(?:got|nailed|have) it|you bet|that(?:'ll| will) do",
        r"permission granted",
        r"(?:go ahead|(?:to )?proceed)(?: with (?:the |my )?\S+)?",
        r"(?:that'?s |that is )?(?:the plan"
        r"|(?:an? )?(?:good|great|excellent) (?:idea|plan|choice))",
        r"go for it|please do(?! they| you| i| we)|(?:let'?s )?do (?:it|that|so)",
    ),
    approval=any_of(
        rf"{_VERY}(?:{_GOOD}|{_RIGHT}|{_WANTED})|(?:works for|suits) (?:me|us)",
        r"sure(?: thing)?|exactly|precisely|absolutely|definitely|certainly|indeed|righto|roger",
        r"got it|i like (?:it|that)",
        rf"(?:{_THAT} )?sounds like a plan|(?:it|that) is$",
    ),
    no=any_of(
        r"no(?! (?:problem|worries|idea|clue))|nope|nah|nay|negative|uh uh",
        r"(?:absolutely|definitely|certainly|of course|better|(?:i'd )?rather) not",
        rf"(?:{_THAT}{_IS} )?{_VERY}(?:wrong|incorrect)",
        rf"(?:{_THAT}{_NOT}|not) {_VERY}(?:{_RIGHT}|{_GOOD}|it|that(?: one)?|the one|{_WANTED})",
        r"not (?:really|quite|exactly|at all|now|yet)",
        r"i don'?t think so|i think not|i didn'?t (?:say|mean) that",
        rf"{_THAT} (?:doesn'?t|does not|won'?t|will not) (?:work|do|(?:sound|look|seem) \S+)",
        r"(?:don'?t|do not)(?: do (?:it|that)|$)",
    ),
    cancel=any_of(
        r"(?:cancel|abort)(?: (?:it|that|this))?|never ?mind|forget (?:about )?(?:it|that)",
        r"start (?:over|again)|(?:scratch|strike|skip|leave|drop) (?:it|that)|nothing|quit",
    ),
    halt=any_of(r"stop|halt"),
    repeat=any_of(
        r"(?:i beg your )?pardon(?: me)?|^(?:what|huh|eh|sorry|excuse me)$|sorry what|come again",
        r"(?:(?:can|could|would) you (?:please )?)?(?:repeat(?: (?:that|it|the question))?"
        r"|say (?:(?:that|it) )?again)",
        r"what (?:was that|did you (?:just )?say|was the question)|say what|^again$|one more time",
        r"i (?:didn'?t|did not|couldn'?t|can'?t) (?:hear|catch|get|understand)"
        r"(?: (?:that|you|it))?",
    ),
    doubt=any_of(
        r"maybe|perhaps|possibly|probably|i (?:guess|suppose|think)(?: so)?$|(?:it )?depends",
        r"(?:i'm |i am )?(?:not (?:sure|certain)|unsure)|(?:i )?(?:don'?t|do not) know|dunno",
        r"no (?:idea|clue)|(?:hang|hold) on|wait|let me (?:think|see|check)|are you sure|^help$",
        r"(?:just a|one|give me a) (?:moment|sec)|just a (?:second|minute)|(?:sort|kind) of$",
        r"what (?:do you|does that) mean|what (?:if|happens)|^why",
    ),
    change=any_of(
        r"make (?:it|that|this)(?= \S)|change[ds]?|switch (?:it|that|to)|instead|rather|prefer",
        r"correction",
        r"actually|sorry|oops|i meant?|(?<!what )i said|on second thoughts?|mistake",
        r"(?:how|what) about",
    ),
    denial=any_of(
        r"not|never|\w+n't|dont|cant|wont|isnt|cannot|no|none|neither|nor|without|except|but",
        r"hate|dislike|avoid|wrong|other than|apart from|instead of|rather than|cancel|forget",
    ),
    enquiry=any_of(
        r"(?:what|where|who|how)(?:'?s|'re|'ll)?(?! about| i | we )|which|whose|when'?s",
        r"when (?:is|are|do|does|did|will|would|can|should)|do (?:they|you|i|we)",
        r"(?:(?:can|could|would|will) you (?:(?:please|also) )*)?"
        r"(?:(?:tell|give|show|send|get|inform) me|let me know|provide|find(?: out)?|check)",
        r"(?:can|could|may) i (?:(?:please|also) )*(?:know|(?:have|get) (?:the|their|its))",
        r"i(?:'d| would|'ll)? (?:also )?(?:like|want|need) (?:to know|the|their|its)",
    ),
    question=any_of(r"(?:is|are|does|will|was|did|has|am|would)(?! you | not )|any|when and where"),
    link=any_of("and|also|but|so|though"),
    limit=any_of(r"only|just the|first|rest|later|though|however|although"),
    reference=any_of(r"(?:that|this|the same) one|it|them|(?:that|this|those|these)$"),
    padding=frozenset(
        """please thanks thank lot much very so too also and then now just well oh ah hey hi want
        wanted need needs like love prefer wish think thinking guess say said mean meant let's lets
        let go going make take get try use choose pick put set look looking search find check
        interested something somewhere anything anywhere kind sort type how what about around on
        yes yeah yep sure okay ok right correct fine good great perfect nice best sounds works work
        actually sorry instead rather change switch only really exactly maybe probably perhaps
        people person persons that'll it'll thats its im id help ahead""".split()
    ),
    phrases=_phrases(
        """yes, yeah, yep, yes please, yes it is, yes that's right, that's right, that's correct,
        correct, right, okay, sure, confirm, go ahead, do it, sounds good, no, nope, no thanks,
        no thank you, wrong, that's wrong, that's not right, that's not correct, not right,
        incorrect, don't do it, cancel, cancel that, never mind, forget it, start over, stop,
        repeat, repeat that, say again, say that again, pardon, what, sorry, what was that, maybe,
        not sure, i'm not sure, i don't know, i guess, wait, hold on"""
    ),
    before_value=_phrases(
        """no, no make it, no make that, make it, make that, actually, sorry, i said, no i said,
        i meant, it's, no it's, not"""
    ),
    after_value=_phrases("please, thanks, instead"),
    prompts=Prompts(
        guess="Did you mean: {}?",
        confirm="Please confirm: {}?",
        slot="Which {}?",
        again="Sorry, I didn't get that. {}",
        not_understood="Sorry, I didn't understand.",
        dropped="Okay, cancelled.",
        lapsed="That question has lapsed. Please start again.",
    ),
)
