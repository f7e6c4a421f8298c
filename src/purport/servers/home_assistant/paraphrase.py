"""Has the app understand one command that no template spells out, and puts it into one that does.

The app does not know that Home Assistant's intents mean other things in other domains, nor which
words describe an entity. So the verb and the target of its result are checked.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from purport.app import App
from purport.grammar.canonical import Meaning
from purport.languages import Language
from purport.servers.home_assistant.clauses import Command
from purport.servers.home_assistant.home import Home
from purport.servers.home_assistant.matcher import Reading
from purport.servers.home_assistant.mentions import Mention
from purport.servers.home_assistant.rewording import Rewording, call_lists, meanings_of

_SWITCHES = ("HassTurnOn", "HassTurnOff")


def paraphrased(
    app: App,
    home: Home,
    text: str,
    mentions: Sequence[Mention],
    targets: Sequence[str],
    read: Callable[[str], Command],
) -> Command:
    """Its readings, or none. `targets` are the phrases of the text that the command must have."""
    language = app.definition.resolved_language
    lists = call_lists(app, home.lists | {"name": [mention.list_value for mention in mentions]})
    if len(meanings := meanings_of(app.parse(text, lists=lists))) != 1:
        return []
    rewording = Rewording(app, lists)
    meaning = rewording.narrowed(meanings[0])
    wanted = _stems(" ".join(targets), language)
    for sentence in rewording.rewordings(meaning):
        is_literal = rewording.adds_no_word(sentence, meaning)
        readings = [reading for reading in read(sentence) if reading.intent == meaning.intent]
        if wanted <= _stems(sentence, language) and any(r.means(meaning) for r in readings):
            return [r for r in readings if verb_fits(meaning, _domain(r), is_literal, language)]
    return []


def _stems(text: str, language: Language) -> set[str]:
    words, wording = language.spoken.usual_words(text), language.wording
    return {wording.stem(word) for word in words if not wording.is_function_word(word)}


def _domain(reading: Reading) -> object:
    return reading.mention.entities[0].domain if reading.mention else reading.slots.get("domain")


def verb_fits(meaning: Meaning, domain: object, is_literal: bool, language: Language) -> bool:
    """To Home Assistant, "lock the garage door" would open it, and "close the door" unlock it.

    An on or off needs a verb of its domain, unless it is a template's sentence with words added.
    """
    if not (words := language.home):
        return is_literal
    if meaning.intent not in _SWITCHES:
        return True
    said = language.spoken.usual_words
    frame = Counter(said(meaning.text)) - Counter(said(" ".join(meaning.spans.values())))
    verbs = words.verbs.intersection(frame)
    if pair := words.own_verbs.get(str(domain)):
        wanted = set(pair[_SWITCHES.index(meaning.intent)])
        return bool(verbs & wanted) and not verbs.difference(wanted, words.switching)
    return not verbs.isdisjoint(words.switching) if verbs else is_literal
