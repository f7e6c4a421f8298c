language: en
lists:
  size: [small, medium, large, twelve ounce]
  drink:
    latte: [caffe latte]
    mocha: []
    cappuccino: []
    cortado: []
    flat white: []
    espresso: []
  milk: [whole milk, oat milk, soy milk]
  degrees: {range: [60, 95]}
pronunciations:
  cortado: cor tah doe
rules:
  please_make: (brew|make me|can I (get|have)|I'd like)
intents:
  order:
    templates:
      - "[<please_make>] [a|an] [{size}] {drink} [with {milk}] [at {degrees} degrees] [please]"
  schedule:
    templates:
      - "have [a|an] [{size}] {drink} ready (at|by) {time}"
  cancel:
    templates:
      - "cancel (that|(my|the) order[s])"
reject:
  - how much is a latte
