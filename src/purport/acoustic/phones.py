"""The units that the phone heads score: blank, then the 39 phones of ARPAbet."""

_IPA = (
    "AA=ɑ AE=æ AH=ʌ AO=ɔ AW=aʊ AY=aɪ B=b CH=t͡ʃ D=d DH=ð EH=ɛ ER=ɚ EY=eɪ F=f G=ɡ HH=h IH=ɪ IY=i "
    "JH=d͡ʒ K=k L=l M=m N=n NG=ŋ OW=oʊ OY=ɔɪ P=p R=ɹ S=s SH=ʃ T=t TH=θ UH=ʊ UW=u V=v W=w Y=j Z=z "
    "ZH=ʒ"
)
_PAIRS = [pair.split("=") for pair in _IPA.split()]

UNITS = ("-", *(name for name, _ in _PAIRS))
ANY_SOUND = len(UNITS)  # a further unit, which fits whatever is said, at a cost
_UNIT_OF_IPA = {ipa: UNITS.index(name) for name, ipa in [*_PAIRS, ("AH", "ə")]}

Pronunciation = tuple[int, ...]  # indices into UNITS


def from_ipa(phonemes: str) -> Pronunciation:
    """Read the lexicon's space-separated IPA, dropping stress."""
    return tuple(map(_UNIT_OF_IPA.__getitem__, phonemes.replace("ˈ", "").replace("ˌ", "").split()))
