# Hockey and Rayner 2005, "Comparison of Grammar-Based and Statistical Language Models Trained on
# the Same Data": the 13 configurations of table 4. The report's breakdown by length is table 5.
#
#   purport compare experiments/clarissa.yaml -o results/clarissa.html [--sample N]
#
# Without the features `grammar`, `frames` and `embeddings`, the paper's decision list alone gives
# the meaning. The paper's string patterns are `surface` here. The speech is synthetic.
title: Clarissa's configurations on the procedure navigator
app: ../examples/procedures
test: ../examples/procedures/test.jsonl
noise: ../../shared/data/barista/kitchen.flac
snr: [6]
by: [kind]
min_confidence: 0  # the paper's interpreters never ask
configurations:
  default: {}
  T-1: {input: typed, features: [ngrams]}
  T-2: {input: typed, features: [logical_form]}
  T-3: {input: typed, features: [surface]}
  T-4: {input: typed, features: [surface, logical_form]}
  T-5: {input: typed, features: [surface, logical_form, ngrams]}
  G-1: {strategy: grammar, features: [ngrams]}
  G-2: {strategy: grammar, features: [logical_form]}
  G-3: {strategy: grammar, features: [surface]}
  G-4: {strategy: grammar, features: [surface, logical_form]}
  G-5: {strategy: grammar, features: [surface, logical_form, ngrams]}
  S-1: {strategy: ngram, features: [ngrams]}
  S-2: {strategy: ngram, features: [surface]}
  S-3: {strategy: ngram, features: [surface, ngrams]}
  default, typed: {input: typed}
  default with n-grams, typed:
    input: typed
    features: [grammar, surface, logical_form, frames, embeddings, ngrams]
