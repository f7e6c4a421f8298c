"""Results as Home Assistant's Assist needs them: its own sentences, and one target a command."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from purport.app import App
from purport.audio.endpoints import Speech
from purport.audio.samples import SAMPLE_RATE
from purport.dialogue.state import Reply
from purport.errors import AppError
from purport.formats.reading import holds_home_assistant
from purport.grammar.canonical import Meaning
from purport.grammar.lists import Values
from purport.recognition.hearing import Heard
from purport.result import Command, Result
from purport.servers.conversations import Conversations
from purport.servers.home_assistant.agent import Agent, Call
from purport.servers.home_assistant.home import CONTEXT_AREA, HERE, Home, Place
from purport.servers.home_assistant.matcher import Matcher
from purport.servers.home_assistant.paraphrase import verb_fits
from purport.servers.home_assistant.rewording import Rewording, call_lists, meanings_of

_FAINT_RIVAL = 1e-4  # such as a wildcard that swallows the sentence, which hassil ranks last too


class Assist:
    """With a home, an app of Home Assistant's sentences is served by an `Agent`."""

    def __init__(self, canonical: bool | None, passes_through: bool = False) -> None:
        self._is_canonical, self._passes_through = canonical, passes_through
        self._matchers = WeakKeyDictionary[App, Matcher | None]()
        self._last_agent: Agent | None = None
        self._last_rewording: tuple[App, Rewording] | None = None
        self._conversations = Conversations()
        self.home: Home | None = None

    def warm_up(self, app: App) -> None:
        """Lists that are given with a call are compiled at their first use."""
        names = self.home.lists if self.home and self._matcher(app) else None
        if lists := call_lists(app, names):
            app.parse("warm up", lists=lists)
            with contextlib.suppress(AppError):  # an app in another language takes no speech
                app.preview(Heard(Speech(np.zeros(SAMPLE_RATE, np.float32), 0.0)), lists=lists)
        if self.home and (matcher := self._matcher(app)):
            matcher.readings("warm up", [], [], [])

    def hear(self, app: App, samples: np.ndarray, sample_rate: int) -> str:
        """For a rejection, nothing, or else the open transcript."""
        heard = app.hear(samples, sample_rate)
        if agent := self._agent(app):
            text, transcript = agent.hear(heard, rewords=self._is_canonical is not False)
        else:
            result = app.recognize(heard, lists=call_lists(app), transcript=self._passes_through)
            text, transcript = self.sentence(app, result) * result.accepted, result.transcript or ""
            if app.definition.asks:
                text = self._conversations.words(app, heard, result, lists=call_lists(app)) or text
        return text or transcript * self._passes_through

    def sentence(self, app: App, result: Result) -> str:
        """No one sentence means several commands or values, so those stay as they were said."""
        is_wanted = self._is_canonical
        if is_wanted is None:
            is_wanted = CONTEXT_AREA in app.definition.lists
        if not is_wanted or len(meanings := self._meanings(app, result)) != 1:
            return result.text
        rewording, (meaning,) = self._rewording(app), meanings
        if own := rewording.as_said(meaning):
            return own
        sure = (text for text in rewording.rewordings(meaning) if _means_only(app, text, meaning))
        return next(sure, result.text)

    def read(
        self, app: App, text: str, context: Mapping[str, Any]
    ) -> list[Call] | Reply | str | None:
        """The intents, a dialogue's prompt, or else the reason to speak, if there is one."""
        here = self.home.area_of(context) if self.home else None
        if agent := self._agent(app):
            return agent.read(text, here)
        if not app.definition.asks:
            return self._calls(app, app.parse(text, lists=call_lists(app)), here)
        reply = self._conversations.reply(app, text, context, lists=call_lists(app))
        if reply.commands:
            return self._calls(app, replace(reply.result, commands=reply.commands), here)
        return reply if reply.expects or reply.act != "unclear" else reply.prompt

    def _calls(self, app: App, result: Result, here: Place | None) -> list[Call] | None:
        calls = []
        for meaning in self._meanings(app, result):
            # Without the satellite's area, the command would reach the whole house.
            if not meaning.intent or (HERE in meaning.slots.values() and not here):
                return None
            slots = {
                k: here.names[0] if here and v == HERE else v for k, v in meaning.slots.items()
            }
            calls.append(Call(meaning.intent, slots))
        return calls or None

    def _meanings(self, app: App, result: Result) -> list[Meaning]:
        meanings = meanings_of(result)
        if not call_lists(app):
            return meanings
        rewording = self._rewording(app)
        fit = all(rewording.as_said(meaning) or _has_own_verb(app, meaning) for meaning in meanings)
        return [*map(rewording.narrowed, meanings)] if fit else []

    def _matcher(self, app: App) -> Matcher | None:
        if app not in self._matchers:
            path, language = app.files[0], app.definition.resolved_language
            self._matchers[app] = Matcher(path, language) if holds_home_assistant(path) else None
        return self._matchers[app]

    def _agent(self, app: App) -> Agent | None:
        if not (home := self.home) or not (matcher := self._matcher(app)):
            return None
        agent = self._last_agent
        if not agent or agent.app is not app or agent.home is not home:
            agent = self._last_agent = Agent(app, matcher, home)
        return agent

    def _rewording(self, app: App) -> Rewording:
        if not self._last_rewording or self._last_rewording[0] is not app:
            self._last_rewording = app, Rewording(app, call_lists(app))
        return self._last_rewording[1]


def _has_own_verb(app: App, meaning: Meaning) -> bool:
    """Where the list gives the domain of its name."""
    names, language = app.definition.lists.get("name"), app.definition.resolved_language
    entries = names.entries if isinstance(names, Values) else ()
    named = (entry for entry in entries if entry.value == meaning.slots.get("name"))
    domains = [domain for entry in named if (domain := dict(entry.context).get("domain"))]
    return not domains or any(verb_fits(meaning, domain, True, language) for domain in domains)


def _means_only(app: App, text: str, meant: Meaning) -> bool:
    """Another matcher may choose another of a sentence's readings, so they must share an intent."""
    read = app.parse(text, lists=call_lists(app))
    rivals = (h for h in read.nbest if h.intent != meant.intent and h.confidence > _FAINT_RIVAL)
    command = Command(meant.intent, {name: [value] for name, value in meant.slots.items()})
    return read.commands == [command] and not any(rivals)
