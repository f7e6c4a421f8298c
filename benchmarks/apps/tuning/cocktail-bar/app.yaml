# Model-written.
language: en
lists:
  count: {range: [1, 8]}
  cocktail:
    mojito: [mojitos]
    margarita: [margaritas]
    negroni: [negronis]
    martini: [martinis]
    daiquiri: [daiquiris]
    old fashioned: [old fashioneds]
    cosmopolitan: [cosmopolitans, cosmo, cosmos]
  spirit: {gin: [gins], vodka: [vodkas], rum: [rums], whisky: [whiskey, whiskies], tequila: [tequilas]}
  mixer: {tonic: [tonics], cola: [coke, cokes], soda: [soda water], ginger beer: [], orange juice: [orange]}
  measure: [single, double]
  strength: {light: [weak], strong: [], virgin: [alcohol free]}
  ice: {rocks: [on the rocks, with ice, over ice], no ice: [without ice, straight up], frozen: [blended]}
  garnish: {lime: [], lemon: [], olive: [olives], cherry: [], mint: []}
rules:
  ask: (make [me]|give me|can I (get|have)|I'd like|I'll have)
intents:
  MakeCocktail:
    templates:
      - "[<ask>] [a|an|{count}] [{strength}] {cocktail} [{ice}] [with [a|an] {garnish}] [please]"
      - "[<ask>] [a|{count}] {ice} {cocktail}"
  PourSpirit:
    templates:
      - "[<ask>|pour [me]] [a|{count}] [{measure}] {spirit} [(and|with) {mixer}] [{ice}] [with [a|an] {garnish}] [please]"
  CloseTab:
    templates:
      - "close (my|the|our) tab"
      - "[can I (get|have)] the bill [please]"
