# Model-written.
language: en
lists:
  count: {range: [1, 10]}
  size: {small: [], medium: [regular], large: [big]}
  crust: {thin: [thin crust], deep pan: [deep dish], stuffed: [stuffed crust]}
  pizza: {margherita: [], pepperoni: [], hawaiian: [], veggie: [vegetarian], meat feast: []}
  extra: [cheese, olives, mushrooms, onions, jalapenos]
  service: {takeaway: [to go, to take away], eat in: [for here, to eat in]}
  side: [garlic bread, wings, wedges, coleslaw]
  dip: {ranch: [], barbecue: [bbq], chilli: []}
intents:
  OrderPizza:
    examples:
      - I'd like a [large](size) [pepperoni](pizza) pizza
      - can I get [two](count) [medium](size) [margheritas](pizza=margherita)
      - a [small](size) [hawaiian](pizza) with extra [cheese](extra)
      - I'll have a [veggie](pizza) pizza on a [thin](crust) base
      - give me [three](count) [large](size) [deep pan](crust) [meat feast](pizza) pizzas
      - "[one](count) [margherita](pizza) [to go](service=takeaway)"
      - I want a [medium](size) [stuffed crust](crust=stuffed) [pepperoni](pizza) with [jalapenos](extra)
      - can I have a [hawaiian](pizza) [to eat in](service=eat in)
      - order [four](count) [small](size) [veggie](pizza) pizzas with extra [olives](extra)
      - a [large](size) [thin crust](crust=thin) [margherita](pizza) with [mushrooms](extra) [to take away](service=takeaway)
      - "[pepperoni](pizza) pizza please"
      - I'd like [two](count) [hawaiians](pizza=hawaiian) [for here](service=eat in)
      - can I get a [meat feast](pizza) with extra [onions](extra)
      - "[medium](size) [veggie](pizza) [deep pan](crust)"
      - make me a [big](size=large) [meat feast](pizza)
      - I'll have [five](count) [pepperoni](pizza) pizzas for [takeaway](service)
  OrderSide:
    examples:
      - can I get some [garlic bread](side)
      - a side of [wedges](side) please
      - I'd like [two](count) portions of [wings](side)
      - "[large](size) [wedges](side) with [ranch](dip) dip"
      - add a [small](size) [coleslaw](side)
      - I'll have the [wings](side) with [barbecue](dip) sauce
      - "[three](count) [garlic breads](side=garlic bread) [to go](service=takeaway)"
      - give me [one](count) [medium](size) [wings](side) with a [chilli](dip) dip
  Checkout:
    examples:
      - that's everything
      - I'm ready to pay
      - check out please
      - that will be all
reject:
  - how much is a large pepperoni
  - cancel the margherita
  - I had a hawaiian last time
  - is the veggie pizza vegan
