"""Grammar notations: SRGS, JSGF, Nuance GSL and Rhasspy's sentences.ini.

Each reader makes the same expression trees, which `lowering` turns into the one grammar type.
`writing` prepares that type for export, and `dialects` spells the result.
"""
