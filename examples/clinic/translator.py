"""From a doctor's words to French, through the logical form and the interlingua."""

from dataclasses import dataclass
from pathlib import Path

import purport

from .english import english
from .french import french
from .interlingua import Question, well_formed
from .transfer import transfer

APP = Path(__file__).parent


@dataclass(frozen=True)
class Translation:
    interlingua: Question
    english: str  # the back-translation
    french: str


class Translator:
    def __init__(self, app: purport.App) -> None:
        self.app = app
        self._guess: Translation | None = None

    def interlingua(self, text: str) -> Question | None:
        return well_formed(transfer(self.app.logical_form(text)))

    def is_well_formed(self, text: str) -> bool:
        """The check of every question, and the filter for generated training text."""
        return self.interlingua(text) is not None

    def accept(self, hypothesis: purport.Hypothesis) -> bool:
        return self.is_well_formed(hypothesis.text)

    def translate(self, result: purport.Result) -> Translation | None:
        """None is a refusal."""
        return self._translation(result.text) if result.accepted else None

    def respond(self, reply: purport.Reply) -> str:
        """A doubtful hearing is shown as its back-translation, and translated on a yes."""
        result = reply.result
        if reply.act == "command" and result.guess:
            self._guess = self._translation(result.guess.text)
        if reply.expects and self._guess:
            return f"Did you mean: {self._guess.english}"
        translation = self.translate(result) or (self._guess if reply.act == "yes" else None)
        if not (reply.commands and translation):
            return "Not translated. Ask it another way, as a yes/no question."
        return f"EN  {translation.english}\nFR  {translation.french}"

    def _translation(self, text: str) -> Translation | None:
        question = self.interlingua(text)
        return Translation(question, english(question), french(question)) if question else None
