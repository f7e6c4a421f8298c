"""Decides one turn of a dialogue: act, ask, or drop the request.

A turn is a function from a state and an utterance to a new state and a reply, with no side
effects, as in Clarissa's dialogue manager (Rayner et al. 2005).
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from purport.dialogue.acts import bare_verdict, is_padding, parted, verdict
from purport.dialogue.listening import Answer
from purport.dialogue.references import mentioned, resolved
from purport.dialogue.slots import Slots
from purport.dialogue.state import Act, Reply, State, meaning_of
from purport.dialogue.values import Filling, filling, stretches
from purport.languages.answers import Prompts
from purport.result import Command, Hypothesis, Result
from purport.understanding.request import Request
from purport.words import Words

Outcome = tuple[State, Reply]

_MOST_MISSES = 3  # answers that are not understood, after which a question is dropped


@dataclass(frozen=True)
class Turn:
    slots: Slots
    state: State
    result: Result  # of the utterance as a command
    answer: Answer  # its words as an answer
    request: Request
    parse: Callable[[str], Result]

    def outcome(self) -> Outcome:
        if self.state.is_open:
            return self._built_in() or self._answered() or self._asked_again()
        is_bare = bare_verdict(self._said, self.slots.language)
        own = self._command() if self.result.accepted else None
        if is_bare == "repeat" and not own and self.state.prompt:
            return self._reply(self.state, "repeat", self.state.prompt)
        return (
            own
            or (None if is_bare else self._late_correction() or self._command())
            or self._reply(self.state, "unclear", self._prompts.not_understood)
        )

    @cached_property
    def _said(self) -> Words:
        return self.slots.language.spoken.usual_words(self.answer.text)

    @property
    def _prompts(self) -> Prompts:
        return self.slots.language.answers.prompts

    def _built_in(self) -> Outcome | None:
        """An answer such as "no" or "pardon", unless it is a value of the slot asked for."""
        state, language = self.state, self.slots.language
        if not (meant := bare_verdict(self._said, language)):
            return None
        if self.result.accepted and language.answers.halt.search(" ".join(self._said)):
            return self._command()
        if (found := self._filling()) and found[1].is_bare and state.slot in found[1].values:
            return self._filled(*found)
        if not self.answer.is_sure:
            return self._asked_again()
        if meant == "repeat":
            return self._reply(state, "repeat", state.prompt)
        if meant in ("cancel", "no"):
            return self._dropped("cancel" if meant == "cancel" else "no")
        is_yes = meant == "yes" and state.stage == "confirming"
        return self._done(state, "yes") if is_yes else self._asked_again()

    def _answered(self) -> Outcome | None:
        """A bare value goes before a new command, and that before an answer in more words."""
        state, result, found = self.state, self.result, self._filling()
        is_same = [c.intent for c in result.commands] == [state.drafts[state.focus].intent]
        meant = self._verdict() if state.stage == "confirming" else None
        changes = found is not None and any(
            state.drafts[found[0]].slots.get(slot) != own for slot, own in found[1].values.items()
        )
        if (
            found
            and changes
            and meant != "yes"
            and (found[1].is_bare or (is_same and meant == "no"))
        ):
            return self._filled(*found)
        if meant == "yes" and (agreed := self._agreed()):
            return agreed
        # Values alone are no command, but the question says what they are for.
        own = meaning_of(result) if not result.guess else None
        is_answer = own and [c.intent for c in own.commands] == [state.drafts[state.focus].intent]
        if own and is_answer and state.slot in own.commands[0].slots:
            return self._filled(state.focus, Filling(own.commands[0].slots, False, True))
        if result.accepted:
            return self._command("correction" if is_same and not state.slot else "command")
        if found and changes:
            return self._filled(*found)
        if meant != "no" and not is_same and (interrupting := self._command(is_interruption=True)):
            return interrupting
        # A value that is not the one read back declines it, even if its place is unclear.
        is_other = not state.slot and meant != "doubt" and self._changed_by(self.answer.text)
        return self._dropped("no") if meant == "no" or (is_other and self.answer.is_sure) else None

    def _verdict(self) -> str | None:
        language = self.slots.language
        meant = verdict(self.answer.text, language, language.spoken.usual_words(self.state.prompt))
        return meant if self.answer.is_sure else None

    def _agreed(self) -> Outcome | None:
        """None if the words after the yes change a value, or may ask for something else.

        In "yes, and X" both are carried out. After a mere "okay", X takes the question's place.
        """
        language = self.slots.language
        agreement, statement, enquiry, outright = parted(self.answer.text, language)
        words = (*statement, *enquiry)
        if self._changed_by(" ".join((*agreement, *(statement if outright else words)))):
            return None
        is_joined = bool(words) and words[0] in language.wording.conjunctions
        is_idle = all(is_padding(word, language) for word in words)
        rest = Result() if is_idle else self.parse(" ".join(words[is_joined:]))
        meant, is_apart = meaning_of(rest), is_joined or bool(enquiry)
        state, reply = self._done(self.state, "yes")
        if not meant or meant.intent in {draft.intent for draft in self.state.drafts}:
            return state, reply
        if not rest.accepted:
            return (state, reply) if is_apart else None
        if not (outright and is_apart):
            return replace(self, result=rest)._command()
        state, after = replace(self, state=state, result=rest).outcome()
        commands = [*reply.commands, *after.commands]
        return state, replace(
            reply,
            commands=commands,
            prompt=after.prompt,
            expects=after.expects,
            slot=after.slot,
            pending=after.pending,
        )

    def _changed_by(self, text: str) -> bool:
        """Whether a text names a value that a draft lacks, whatever else it says."""
        words = self.slots.words(text, self.request)
        for draft in self.state.drafts:
            found = [*self.slots.found(draft, words, text, self.request)]
            for stretch in stretches(found, [word.text for word in words], self.slots):
                if not any(f.values[f.slot][0] in draft.slots.get(f.slot, ()) for f in stretch):
                    return True
        return False

    def _filling(self) -> tuple[int, Filling] | None:
        """With the place of the draft that takes it."""
        state = self.state
        places = [state.focus] if state.slot else range(len(state.drafts))
        fillings = [
            (at, found)
            for at in places
            if (
                found := filling(
                    self.slots, state.drafts[at], state.slot, self.answer.text, self.request
                )
            )
        ]
        return fillings[-1] if fillings else None

    def _filled(self, at: int, found: Filling) -> Outcome:
        state, drafts = self.state, [*self.state.drafts]
        drafts[at] = found.applied(drafts[at], self.answer.text)
        is_sure = (
            state.is_sure and state.stage == "asking" and found.is_sure and self.answer.is_sure
        )
        act: Act = "value" if found.values.keys() & {*state.drafts[at].missing} else "correction"
        return self._advanced(replace(state, drafts=drafts, is_sure=is_sure, read_back=""), act)

    def _late_correction(self) -> Outcome | None:
        """Of a request that is over. It is always asked about, since it may undo an action."""
        state, answers, text = self.state, self.slots.language.answers, " ".join(self._said)
        is_marked = answers.no.match(text) or answers.change.search(text)
        if not state.drafts or not (is_marked or state.stage == "dropped"):
            return None
        if not (found := self._filling()) or not found[1].is_bare:
            return None
        done = [draft.command for draft in state.drafts] if state.stage == "done" else []
        if done:  # the other commands stand
            state = replace(state, drafts=[state.drafts[found[0]]], replaces=[done[found[0]]])
        return replace(self, state=state)._filled(0 if done else found[0], found[1])

    def _command(self, act: Act = "command", is_interruption: bool = False) -> Outcome | None:
        """Take up a new request. A doubtful one does not interrupt."""
        result, request = self.result, self.request
        if self.state.mentions:
            result = (
                resolved(result, self.state.mentions, self.slots, request, self.parse) or result
            )
        if not (meant := meaning_of(result)):
            return None
        is_incomplete = not result.accepted and not result.guess
        drafts = [self.slots.draft(c, result.text, is_incomplete) for c in meant.commands]
        is_sure = result.accepted
        if is_incomplete:
            likeness = {self.slots.likeness(draft, request) for draft in drafts}
            if "none" in likeness or not any(draft.missing for draft in drafts):
                return None
            is_strict = any(draft.intent in request.strict for draft in drafts)
            is_likely = not is_strict and meant.confidence >= request.min_confidence
            is_sure = is_likely or likeness == {"whole"}
        elif result is not self.result and self.result.guess and self.result.words:
            is_sure = False  # what the pronoun stands in was not heard for sure
        if is_interruption and not is_sure:
            return None
        if not self._is_wanted(meant.commands, result.text, is_whole=False):
            return None
        read_back = "" if any(draft.missing for draft in drafts) else meant.read_back
        state = State(drafts, is_sure=is_sure, read_back=read_back, mentions=self.state.mentions)
        return self._advanced(state, act)

    def _advanced(self, state: State, act: Act) -> Outcome:
        """Ask for a missing slot, then for a confirmation if one is due, and else act."""
        draft, prompts, definition = state.drafts[state.focus], self._prompts, self.slots.definition
        if draft.missing:
            slot = draft.missing[0]
            own = definition.questions.get(draft.intent or "", {}).get(slot)
            name = re.sub(r"[_\W]+|(?<=[a-z])(?=[A-Z])", " ", slot).lower()
            question = own or prompts.slot.format(name)
            return self._reply(
                replace(state, stage="asking", prompt=question, misses=0), act, question
            )
        is_guarded = any(draft.intent in definition.confirmed for draft in state.drafts)
        if state.is_sure and not is_guarded:
            return self._done(state, act)
        if not (form := prompts.confirm if is_guarded else prompts.guess):
            return self._dropped("unclear")
        conjunction = f" {self.slots.language.wording.conjunction} "
        each = (self.slots.read_back(draft, self.request) for draft in state.drafts)
        question = form.format(state.read_back or conjunction.join(each))
        return self._reply(
            replace(state, stage="confirming", prompt=question, misses=0), act, question
        )

    def _done(self, state: State, act: Act) -> Outcome:
        commands = [draft.command for draft in state.drafts]
        text = state.drafts[0].said if act == "yes" else self.answer.text
        if not self._is_wanted(commands, text, is_whole=commands != self.result.commands):
            return self._dropped("unclear")
        mentions = mentioned(state.drafts, state.mentions, self.slots, self.request)
        reply = Reply(commands, None, act, self.result, replaces=state.replaces)
        return State(state.drafts, "done", mentions=mentions), reply

    def _is_wanted(self, commands: list[Command], text: str, is_whole: bool) -> bool:
        """The caller's `intents` and `accept` also hold for what several turns have made."""
        intents, accept = self.request.intents, self.request.accept
        if intents is not None and any(command.intent not in intents for command in commands):
            return False
        return not (is_whole and accept) or accept(Hypothesis(text, commands, 1.0))

    def _asked_again(self) -> Outcome:
        state = replace(self.state, misses=self.state.misses + 1)
        if state.misses >= _MOST_MISSES:
            return self._dropped("unclear")
        return self._reply(state, "unclear", self._prompts.again.format(state.prompt))

    def _dropped(self, act: Act) -> Outcome:
        """After a no, the request can still be corrected."""
        state = self.state
        kept = replace(state, stage="dropped", prompt="")
        after = kept if act == "no" else State(mentions=state.mentions, time=state.time)
        prompts = self._prompts
        return self._reply(
            after, act, prompts.not_understood if act == "unclear" else prompts.dropped
        )

    def _reply(self, state: State, act: Act, prompt: str) -> Outcome:
        reply = Reply([], prompt or None, act, self.result)
        if state.is_open:
            pending = [draft.command for draft in state.drafts]
            reply = replace(
                reply,
                expects="value" if state.slot else "confirmation",
                slot=state.slot,
                pending=pending,
                replaces=state.replaces,
            )
        return state, reply
