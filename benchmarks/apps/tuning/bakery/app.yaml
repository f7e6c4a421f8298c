# Model-written.
language: en
lists:
  oven: {deck: [], rack: [], convection: [fan]}
  degrees: {range: [100, 280]}
  minutes: {range: [1, 120]}
  count: {range: [1, 200]}
  speed: {slow: [low], medium: [], fast: [high]}
  product:
    croissant: [croissants]
    baguette: [baguettes]
    sourdough: [sourdough loaves]
    bagel: [bagels]
    scone: [scones]
    cinnamon bun: [cinnamon buns]
  ingredient: {type: text}
intents:
  SetOven:
    examples:
      - set the [deck](oven) oven to [two hundred and forty](degrees) degrees
      - preheat the [rack](oven) oven to [180](degrees)
      - I need the [convection](oven) oven at [two hundred](degrees)
      - "[fan](oven=convection) oven to [160](degrees) degrees"
      - the [deck](oven) oven should be on [220](degrees)
  StartTimer:
    examples:
      - set a timer for [twelve](minutes) minutes
      - these need [twenty five](minutes) minutes
      - give me a shout in [eight](minutes) minutes
      - start a [forty](minutes) minute timer
      - put [eighteen](minutes) minutes on the clock
  InjectSteam:
    examples:
      - steam the [deck](oven) oven
      - give it a burst of steam
      - these loaves need steam
      - inject steam into the [rack](oven) oven
      - hit the steam
  StartMixer:
    examples:
      - start the mixer on [slow](speed)
      - mix at [medium](speed) speed
      - the dough's ready to mix
      - run the mixer on [high](speed=fast)
      - turn the mixer on
      - I want the mixer going [fast](speed)
  StopMixer:
    examples:
      - stop the mixer
      - that's mixed enough
      - mixer off
      - we're done mixing
      - switch off the mixer
  LogBatch:
    examples:
      - log [forty](count) [croissants](product=croissant) baked
      - "[twenty four](count) [bagels](product=bagel) just came out of the oven"
      - add a batch of [thirty](count) [scones](product=scone)
      - I've just baked [twelve](count) [sourdough](product)
      - put [sixty](count) [baguettes](product=baguette) into stock
  LogWaste:
    examples:
      - write off [six](count) [baguettes](product=baguette)
      - I've burnt [ten](count) [croissants](product=croissant)
      - log [four](count) [scones](product=scone) as waste
      - "[three](count) [cinnamon buns](product=cinnamon bun) went in the bin"
      - we had to throw away [one](count) [bagel](product)
  CheckStock:
    examples:
      - how many [bagels](product=bagel) are left
      - have we got any [sourdough](product)
      - check the stock of [croissants](product=croissant)
      - a customer's asking if we still have [scones](product=scone)
      - what's the count on [baguettes](product=baguette)
  PrintLabels:
    examples:
      - print [twenty](count) [sourdough](product) labels
      - I need labels for the [scones](product=scone)
      - run off [fifty](count) stickers for the [bagels](product=bagel)
      - print labels for the [cinnamon buns](product=cinnamon bun)
      - can I get [ten](count) [baguette](product) labels
  OrderIngredient:
    examples:
      - order more [rye flour](ingredient)
      - we're out of [yeast](ingredient)
      - add [unsalted butter](ingredient) to the supplier order
      - we're down to the last of the [caster sugar](ingredient)
      - we need more [eggs](ingredient)
      - ask the supplier for [poppy seeds](ingredient)
