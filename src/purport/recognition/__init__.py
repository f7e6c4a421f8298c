"""From words or sound to a result: the passes, and the decision between their hypotheses."""
