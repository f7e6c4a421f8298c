"""Judges a French translation by the glossary entries that dev.jsonl and test.jsonl list.

The glossary was fixed with those sets, and is independent of the generator's lexicon.
"""

import re
from collections.abc import Sequence

# A verb is listed in one form, and counts in any.
_STEMS = {
    "irradie": "irradi", "dure": "dur", "commence": "commen[cç]", "réveille": "réveill",
    "aggrave": "aggrav", "soulage": "soulag", "provoque": "provoqu", "disparaît": "dispar",
    "diminue": "diminu", "accompagne": "accompagn", "toussez": "touss", "éternuez": "éternu",
    "respirez": "respir", "avalez": "aval", "mâchez": "mâch[ei]", "mangez": "mang",
    "marchez": "march", "courez": "cour", "bougez": "boug", "lisez": "li(?:s|re)",
    "allongez": "allong", "levez": "lev", "asseyez": "asse(?:y|oir)", "penchez": "pench",
    "tournez": "tourn",
}  # fmt: skip
_WORDS = """douleur aiguë sourde brûlante pulsatile lancinante oppressante intense légère modérée
    insupportable constante intermittente profonde autour derrière au-dessus sous tête front visage
    mâchoire gorge cou poitrine ventre dos bas_du_dos arrière avant œil yeux oreille oreilles tempe
    tempes épaule épaules bras main mains hanche hanches jambe jambes genou genoux pied pieds gauche
    droit droite côté un_seul_côté deux_côtés deux depuis plus_de moins_de toute_la_journée
    toute_la_nuit soudainement progressivement aujourd'hui hier ce_matin la_nuit_dernière
    la_semaine_dernière il_y_a chute accident maintenant auparavant souvent parfois généralement
    toujours tous_les_jours toutes_les_semaines toutes_les_nuits tous_les_matins par_jour
    par_semaine par_mois le_matin l'après-midi le_soir la_nuit escaliers après_les_repas
    avant_les_repas après pendant effort au_repos stress café alcool vin_rouge chocolat fromage
    nourriture_épicée lumière bruit froid chaleur mouvement repos sommeil massage glace obscurité
    aspirine ibuprofène antalgiques médicaments aussi nausées vomissements fièvre vertiges frissons
    sueurs engourdissement picotements faiblesse fatigue vision_floue essoufflement toux éruption
    gonflement diarrhée palpitations""".split()
_MEASURE = r"\w+ (?:fois|secondes?|minutes?|heures?|jours?|semaines?|mois|ans?)"


def is_right_french(french: str, listed: Sequence[str] | None) -> bool:
    """It must hold each listed entry and no other. With no list, any translation is wrong."""
    text = french.lower().replace("’", "'").replace(" d'un", " de un")
    if listed is None or not all(re.search(_pattern(entry), text) for entry in listed):
        return False
    for entry in sorted(listed, key=len, reverse=True):
        text = re.sub(_pattern(entry), "_", text)
    others = (_pattern(entry.replace("_", " ")) for entry in (*_WORDS, *_STEMS))
    return not re.search("|".join([*others, rf"\b{_MEASURE}\b"]), text)


def _pattern(entry: str) -> str:
    return rf"\b{_STEMS[entry]}\w*" if entry in _STEMS else rf"\b{re.escape(entry)}\b"
