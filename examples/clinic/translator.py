"""From a doctor's words to French, through the logical form and the interlingua."""

from dataclasses import dataclass
from pathlib import Path

import purport

from .english import english
from .french import french
from .interlingua import Question, well_formed
from .transfer import transfer

APP = Path(__file__).parent
_LEAST_CONFIDENCE = 0.8  # asking again costs less than a wrong question


@dataclass(frozen=True)
class Translation:
    interlingua: Question
    english: str  # the back-translation
    french: str


class Translator:
    def __init__(self, app: purport.App) -> None:
        self.app = app

    def interlingua(self, text: str) -> Question | None:
        return well_formed(transfer(self.app.logical_form(text)))

    def is_well_formed(self, text: str) -> bool:
        """The check of every question, and the filter for generated training text."""
        return self.interlingua(text) is not None

    def accept(self, hypothesis: purport.Hypothesis) -> bool:
        return self.is_well_formed(hypothesis.text)

    def translate(self, result: purport.Result) -> Translation | None:
        """None is a refusal."""
        is_sure = result.accepted and result.confidence >= _LEAST_CONFIDENCE
        question = self.interlingua(result.text) if is_sure else None
        return Translation(question, english(question), french(question)) if question else None
