# Templates let the constraints come in any order. Examples teach the interpreter other wordings,
# and rejects show it the requests that the timetable cannot answer.
language: en
lists:
  city:
    Atlanta: []
    Baltimore: []
    Boston: []
    Charlotte: []
    Chicago: []
    Dallas: []
    Denver: []
    Detroit: []
    Houston: []
    Las Vegas: [Vegas]
    Los Angeles: [LA]
    Miami: []
    Minneapolis: []
    New York: [New York City, NYC]
    Orlando: []
    Philadelphia: [Philly]
    Phoenix: []
    San Francisco: []
    Seattle: []
    Washington: [Washington DC, DC]
  airline:
    Alaska: [Alaska Airlines, Alaska's]
    American: [American Airlines, American's]
    Delta: [Delta Airlines, Delta's]
    Frontier: [Frontier Airlines, Frontier's]
    JetBlue: [JetBlue Airlines, Jet Blue, JetBlue's]
    Southwest: [Southwest Airlines, Southwest's]
    Spirit: [Spirit Airlines, Spirit's]
    United: [United Airlines, United's]
  period:
    morning: [mornings, early morning]
    afternoon: [afternoons]
    evening: [evenings]
    night: [red-eye, red-eyes, redeye, overnight, late night, late at night]
  stops:
    nonstop:
      [non-stop, nonstops, direct, no stops, no layover, no layovers, no connections, without stops,
       without stopping, without a stop, without a layover, without layovers, without a connection]
    one stop: [a stop, a layover, one layover, a single stop, one connection, connecting]
  cabin:
    - economy: [economy class, coach, coach class]
    - business: [business class]
    - {in: (first class|in first), out: first}  # "first" alone is the earliest flight
  pick:
    cheapest: [lowest, least expensive, lowest priced, most affordable]
    earliest: [first, very first, the first]  # else "the first" is a date
    latest: [last]
    shortest: [fastest, quickest]
  overnight: {night: [red-eye, red-eyes, redeye]}
  dollars: {range: [20, 5000]}
  party: {range: [1, 20]}
  shift:  # in days
    1: [the day after, the day after that, the next day, the following day, a day later, one day later]
    -1: [the day before, the day before that, the previous day, a day earlier, one day earlier]
  comparison:
    cheaper: [less expensive]
    earlier: [sooner]
    later: []
    faster: [quicker, shorter]
pronunciations:
  LA: el ay
  DC: dee see

rules:
  hi: "[okay|all right|so|and|now|well|(hi|hello|hey) [there]|great|actually|sorry|thanks] [and|now|so]"
  bye: "[instead|then] [please|thanks]"
  can_you: "[(can|could|would) you] [please]"
  show: >-
    (<can_you> ([help me] (show|give|find|get|tell|book) [me]|(get|put|book) me (on|in)|tell me about|list|(look|pull|bring) up
    |(search|look) [for]|check)
    |([I|we] [only|just] (need|want)|(I|we) would like|(I'd|we'd) like) [to (see|know [about]|find|book)]
    |[I'm|I am|we're] (looking for|interested in)|(can|could|may) I (see|get|have|book|catch)|let me see
    |let's (see|look at)) [a list of|information (on|about)]
  tell: >-
    (<can_you> ((tell|show) me|check|find out)|do you know|(I'd like|I want|I need) to know
    |I was [just] wondering|I wonder|I'm curious)
  wish: >-
    ((I|we) (need|want|have|would like) to|(I'd|we'd) like to|(can|could) (I|we)
    |(I'm|I am|we're) (trying|hoping|planning|looking|going) to|how (do|can) I
    |is (there a way|it possible) to)
  any: "((is|are) there|do you have|have you got|got|<tell> (if|whether) (there (is|are)|there's|you have))"
  what_is: (what's|(what|which) (is|are))
  fly: "(fly [out]|go|get|travel|leave|depart)"
  leave: "(leave[s]|leaving|depart[s]|departing|take[s] off|taking off)"
  arrive: "(arrive[s]|arriving|land[s]|landing|get[s] (in|there)|getting (in|there)|be there)"

  from: "(from|out of|starting (in|from)|<leave> [from]) {city:origin}"
  to: "([go|goes|going|fly|flying|headed] (to|into)|get[s] (to|into)|<arrive> (in|at)) {city:destination}"
  pair: "{city:origin} to {city:destination}"
  route: >-
    ([that] <from> [<limit>] [and|that] <to>|[that] <to> [<limit>] [and] <from>|[for|on] <pair>
    |{city:origin} {city:destination}|the <pair> route|between {city:origin} and {city:destination}
    |<leave> {city:origin} for {city:destination}|connect[s] {city:origin} and {city:destination})
  day: "([on [a]|for] {date} [{period}]|this {period:periodToday})"
  departure: >-
    ((after|no earlier than|later than|(not|nothing) before) {time:departAfter}
    |(before|no later than|earlier than|(not|nothing) after) {time:departBefore}
    |between {time:departAfter} and {time:departBefore})
  arrival: "(<arrive> ((before|by|no later than) {time:arriveBefore}|after {time:arriveAfter})|by {time:arriveBefore})"
  under: "(under|below|less than|at most|cheaper than|up to|(no|not|nothing) (more than|over|above))"
  over: "(over|above|more than|at least|more expensive than|(no|not|nothing) (less than|under|below))"
  price: >-
    [for|cost[s]|costing] (<under> {dollars:maxFare} [dollars|bucks]|<over> {dollars:minFare} [dollars|bucks]
    |{dollars:maxFare} (dollars|bucks) (or (less|under)|at most)|{dollars:minFare} (dollars|bucks) or more
    |between {dollars:minFare} [dollars] and {dollars:maxFare} (dollars|bucks))
  except: >-
    ([[on|with] (anything|everything|anyone|any airline)] (but|except [for]|other than|apart from|besides)
    |[but] not [on|with]|excluding|without) {airline:notAirline} [(or|and) {airline:notAirline}]
  not_then: "([but] not|[anything] (but|except)) [in the|at|the|a] {period:notPeriod}"
  party: "for {party} [people|adults|passengers|travelers|of us]"
  limit: >-
    ([<leave>] (<day>|[(in|during) the|at|on the|on a] {period}|[sometime] <departure>)|<arrival>|<price>
    |(on|with|[operated] by|flying) {airline}|<except>|<not_then>|[in] {cabin}
    |[with|has|have] {stops}|one way|<party>)
  limits: "[that|that's|that (is|are)|is|are|and] <limit> [<limits>]"
  sort: "({airline}|{period}|{stops}|{cabin}|{pick} [possible]|{date}|<pair>|one way|available)"
  sorts: "<sort> [<sorts>]"
  the: "[a|an|the|any|some|their|all [[of] the]]"
  flights: >-
    (<the> [<sorts>] (flight[s]|{stops}|{overnight:period}|option[s]|plane[s]|seat[s]|departure[s]|trip
    |route|connection[s]|service|one way)
    |{party} [<sorts>] seat[s])
  fares: >-
    (<the> [<sorts>] (fare[s]|airfare[s]|price[s]|pricing|ticket[s]|cost[s]|rate[s]|ticket price[s])
    |{party} [<sorts>] ticket[s])
  trip: "[<limits>] <route> [<limits>]"
  them: "(it|that|they|them|those|these|(that|this|the) (one|flight)|(those|these|the) flights)"
  either: "(<flights> [<trip>]|<them> [<limits>]|the <sorts> one[s])"
  timed: "(<flights>|<them>|I|we|the <sorts> one[s]|{airline})"
  timing: >-
    ([<trip>] (<leave>|<arrive>) [<limits>]|<from>|(<fly>|flies|goes|run[s]|leaves) <trip>
    |<leave> {city:origin} for {city:destination} [<limits>]
    |<from> (get[s] (to|into)|<arrive> (in|at)|reach) {city:destination}|<to> <leave> [from] {city:origin}
    |(get[s] to|<arrive> (in|at)) {city:destination} <from>)

intents:
  flights:
    templates:
      - "<hi> [<show>|<any>|<what_is>|are] <flights> [that (go|goes|fly)|[for] (going|getting|flying)|available|out|of the day|you have|(I|we) can (take|get)] <trip> <bye>"
      - "<hi> [<show>|<any>|<what_is>] <the> [<sorts>] <pair> flight[s] [<limits>] <bye>"
      - "<hi> [<tell>|<show>] (what|which) [<sorts>] flight[s] [are there|there are|are available|do you have|go|goes|fly|[can|will] get [me]|are|can I (take|get)|does {airline} (have|offer|run)] <trip> <bye>"
      - "<hi> [<day>] ([<wish>] (<fly>|take <flights>)|<wish>|(I'm|I am|we're|I'll be) [flying|going|traveling|heading|headed|thinking (of|about) (flying|going)]|<can_you> (get|fly|take) me|flying|does ({airline}|anyone|anybody|anything) (fly|go|serve|(have|offer) (<flights>|anything))) [{airline}|{period}] <trip> <bye>"
      - "<hi> [<show>|[<any>|<show>|is] (anything|something|everything) [flying|going|available]|[<tell>] (what (do you have|have you got|is there|goes|flies|gets me|are my options|can I get|{airline} has|does {airline} (have|fly|offer))|<what_is> (available|flying))|<what_is>|what] <trip> <bye>"
      - "<hi> [<show>|<what_is>] [the] {pick} way [to <fly>] <trip> <bye>"
      - "<hi> <from> (what|which) flights (go|are there) <to> [<limits>] <bye>"
    examples:
      - okay, show me all the flights from [Boston](origin:city) to [Denver](destination:city) if you can
      - I was hoping to fly from [Seattle](origin:city) to [Dallas](destination:city) on [Tuesday](date) [morning](period)
      - excuse me, are there any flights to [Chicago](destination:city) from [Miami](origin:city)
      - it's for a conference, I need a flight from [Atlanta](origin:city) to [San Francisco](destination:city)
      - I'm visiting my parents, so [Houston](origin:city) to [Detroit](destination:city)
      - let me have the [cheapest](pick) one way flight from [Phoenix](origin:city) to [Baltimore](destination:city)
      - got anything on [American](airline) from [New York](origin:city) to [Orlando](destination:city) arriving after [five pm](arriveAfter:time)
      - how can I get to [Minneapolis](destination:city) from [Charlotte](origin:city) by air
      - I have a meeting in [Denver](destination:city) [tomorrow](date) and I'm leaving from [Boston](origin:city)
      - I'm in [Chicago](origin:city) and I need to get to [Dallas](destination:city)
      - I need to be in [Miami](destination:city) by [six pm](arriveBefore:time), coming from [Atlanta](origin:city)
      - my boss wants me in [Seattle](destination:city), so find a flight from [Phoenix](origin:city)
      - we're planning a vacation, what flies from [Detroit](origin:city) to [Orlando](destination:city)
      - good morning, could you help me find a flight from [Houston](origin:city) to [Charlotte](destination:city)
      - what's the [quickest](pick=shortest) way to get from [Baltimore](origin:city) to [Las Vegas](destination:city)
      - is it possible to fly [nonstop](stops) from [Minneapolis](origin:city) to [New York](destination:city)
      - which flight from [Dallas](origin:city) to [Boston](destination:city) is the [cheapest](pick)
      - I wonder whether [Delta](airline) goes from [Atlanta](origin:city) to [Seattle](destination:city) on [Friday](date)
      - put me on the [red-eye](period=night) from [Los Angeles](origin:city) to [Washington](destination:city)
      - any [evening](period) departures out of [Philadelphia](origin:city) bound for [Denver](destination:city)
      - book a trip from [Orlando](origin:city) to [Chicago](destination:city) in [business class](cabin=business)
      - something under [three hundred](maxFare:dollars) dollars from [San Francisco](origin:city) to [Houston](destination:city)
      - see what's leaving [Charlotte](origin:city) for [Miami](destination:city) after [four pm](departAfter:time)
      - I'd love to get out of [Detroit](origin:city) before [nine am](departBefore:time) and head to [Phoenix](destination:city)
      - show me the flights from [Dallas](origin:city) to [Boston](destination:city) that leave in the [morning](period)
      - are there any [evening](period) flights going from [Houston](origin:city) to [Phoenix](destination:city)
      - do you have any flights leaving [Seattle](origin:city) and arriving in [Miami](destination:city)
      - what's the [latest](pick) flight I can take from [Miami](origin:city) to [Boston](destination:city)
      - which flights get from [Houston](origin:city) to [Detroit](destination:city) by [noon](arriveBefore:time)
      - any [red-eyes](period=night) from [LA](origin:city) to [New York](destination:city)
      - "[tomorrow](date) [morning](period) from [Denver](origin:city) to [Dallas](destination:city)"
      - can I fly [nonstop](stops) from [Seattle](origin:city) to [Orlando](destination:city)
      - show me what [Delta](airline) has from [Charlotte](origin:city) to [Denver](destination:city)
      - I'm thinking of flying from [Charlotte](origin:city) to [Las Vegas](destination:city)
      - I need flights for [Monday](date) from [Seattle](origin:city) to [Miami](destination:city)
      - pull up the [Dallas](origin:city) to [Chicago](destination:city) flights
      - give me a list of flights from [Houston](origin:city) to [Detroit](destination:city)
      - find a flight that leaves [Orlando](origin:city) in the [morning](period) and goes to [New York](destination:city)
      - flights to [Las Vegas](destination:city) departing from [Charlotte](origin:city) after [two PM](departAfter:time)
      - which flights from [Boston](origin:city) arrive in [Denver](destination:city) before [five PM](departBefore:time)
      - does [United](airline) offer flights from [Seattle](origin:city) to [Miami](destination:city)
      - can you get me from [Dallas](origin:city) to [Chicago](destination:city) [tomorrow](date)
      - I'm leaving [Phoenix](origin:city) for [Atlanta](destination:city) on [Monday](date)
      - I'd like to fly [first class](cabin=first) from [Orlando](origin:city) to [New York](destination:city)
      - what's the [last](pick=latest) flight out of [Boston](origin:city) to [Denver](destination:city)
      - are any flights going from [Seattle](origin:city) to [Miami](destination:city) [tomorrow](date)
      - need a flight from [Dallas](origin:city) to [Chicago](destination:city)
      - I'd like to see what flights there are from [Charlotte](origin:city) to [Las Vegas](destination:city)
      - show me all flights [Boston](origin:city) to [Denver](destination:city)
      - how do I get from [Seattle](origin:city) to [Miami](destination:city)
      - I'd like the [earliest](pick) available flight from [Dallas](origin:city) to [Chicago](destination:city)
      - I need to arrive in [Detroit](destination:city) by [noon](arriveBefore:time) from [Houston](origin:city)
      - book me on [United](airline) from [Charlotte](origin:city) to [Las Vegas](destination:city)
      - is there an [overnight](period=night) flight from [LA](origin:city) to [Boston](destination:city)
      - what have you got from [Dallas](origin:city) to [Chicago](destination:city)
      - what gets me from [Phoenix](origin:city) to [Atlanta](destination:city) by [noon](arriveBefore:time)
      - flights from [Houston](origin:city) to [Detroit](destination:city) for [two hundred](maxFare:dollars) dollars or less
      - flights from [Orlando](origin:city) to [New York](destination:city) in the [morning](period) on [Monday](date)
      - flights from [Charlotte](origin:city) to [Las Vegas](destination:city) that get in no later than [five PM](arriveBefore:time)
      - flights from [Boston](origin:city) to [Denver](destination:city) that have [no layovers](stops=nonstop)
      - flights from [Seattle](origin:city) to [Miami](destination:city) flying [Delta](airline)
    slots: &any
      {origin: optional, destination: optional, airline: optional, date: optional, period: optional,
       departAfter: optional, departBefore: optional, arriveBefore: optional, arriveAfter: optional,
       stops: optional, cabin: optional, maxFare: optional, minFare: optional, pick: optional,
       notAirline: several, notPeriod: several, periodToday: optional, party: optional}
  fares:
    templates:
      - "<hi> [<show>|<any>|<what_is>|(what|how) about|how much (is|are|for) [these|those]] <fares> [(of|for|on) (<either>|<fares> [<trip>]|{airline} [<trip>]|{cabin} [<trip>])|[like|you have|I can get|going for] [to <fly>|(of|for) (flying|going)] <trip>|<limits>] <bye>"
      - "<hi> how (much|expensive) [is|are|for|would|will] (<either>|<fares> [<trip>]|{cabin}|<limits>|<trip>) [be [[to <fly>] <trip>|<limits>]] <bye>"
      - "<hi> (how much|what) ((does|do|would|will) (<flights>|<fares>|<them>|{cabin}|the <sorts> one[s])|is <them> going to) ((cost|run) [me] [[to (<fly>|take) [{airline}]] <trip>|<limits>]|<trip> (cost|run) [me]) <bye>"
      - "<hi> (how much [is it]|(how much|what) (does {airline} charge|(do|would|will) (I|we) pay)) [[to <fly> [{airline}]|for (<flights>|<fares>)] <trip>] <bye>"
      - "<hi> <tell> (how much|what) ((it|<flights>|<fares>) (is|are|[would] cost[s]) [[to <fly> [{airline}]] <trip>]|(<flights>|<fares>) <trip> (is|are|[would] cost[s])) <bye>"
      - "<hi> ((what|which) <fares> (are (there|available)|do you have)|what's (it|<flights>|<fares>) cost [to <fly>]) <trip> <bye>"
      - "<hi> what (would|will) <fares> (be [<trip>|<limits>]|<trip> be) <bye>"
    examples:
      - okay, how much would a flight from [Chicago](origin:city) to [Seattle](destination:city) cost me
      - I just want the price of a one way ticket from [Miami](origin:city) to [Denver](destination:city)
      - money's tight, what's the [cheapest](pick) ticket from [Atlanta](origin:city) to [Boston](destination:city)
      - could you check the fares to [Phoenix](destination:city) from [Washington](origin:city) for me
      - is it expensive to fly from [Detroit](origin:city) to [Los Angeles](destination:city)
      - how much does the [earliest](pick) one come to
      - I'm on a budget, how cheaply can I get from [Boston](origin:city) to [Orlando](destination:city)
      - what would I pay to fly [United](airline) from [Denver](origin:city) to [Chicago](destination:city)
      - price a trip from [Seattle](origin:city) to [Miami](destination:city) on [March tenth](date)
      - I'm curious what a [first class](cabin=first) ticket from [Dallas](origin:city) to [New York](destination:city) goes for
      - what kind of prices are there between [Houston](origin:city) and [Atlanta](destination:city)
      - "[Phoenix](origin:city) to [Detroit](destination:city), how much is that"
      - can you quote me the [lowest](pick=cheapest) fare to [Baltimore](destination:city) from [Charlotte](origin:city)
      - how much money do I need to get to [Las Vegas](destination:city) from [Minneapolis](origin:city) [tomorrow](date)
      - and what will that set me back
      - what about the prices
      - sounds good, what do those cost in [economy](cabin)
      - I need a ticket from [Dallas](origin:city) to [Chicago](destination:city)
      - how much would it cost to go from [Denver](origin:city) to [Miami](destination:city) in [first class](cabin=first)
      - how much is the [cheapest](pick) ticket to [Detroit](destination:city) from [Houston](origin:city)
      - how much do tickets run from [Orlando](origin:city) to [New York](destination:city)
      - I want to know how much it is to fly from [Charlotte](origin:city) to [Las Vegas](destination:city)
      - how much are those
      - how much would that be
      - just curious, how much is [Phoenix](origin:city) to [Atlanta](destination:city)
      - what's the [Phoenix](origin:city) to [Atlanta](destination:city) fare
      - how much from [Phoenix](origin:city) to [Atlanta](destination:city)
      - how much is it going to cost to fly from [Houston](origin:city) to [Detroit](destination:city)
      - how much does [United](airline) charge for a flight from [Orlando](origin:city) to [New York](destination:city)
      - what's the cost to get from [Charlotte](origin:city) to [Las Vegas](destination:city)
      - what is the price for [Delta](airline) from [Boston](origin:city) to [Denver](destination:city)
      - show me the fares for those
      - how much is the [earliest](pick) one
      - what are the prices for the [morning](period) ones
      - what's it cost to go from [Dallas](origin:city) to [Chicago](destination:city)
      - how much are tickets going for from [Phoenix](origin:city) to [Atlanta](destination:city)
      - how much does it cost to take [Delta](airline) from [Houston](origin:city) to [Detroit](destination:city)
      - how much are the tickets
    slots: *any
  airlines:
    templates:
      - "<hi> [<tell>] ((what|which|does any) (airline[s]|carrier[s]|companies)|who|who's) ((fly|flies|flying|go|goes|serve[s]|operate[s]|run[s]|are (there|available|flying)|(can|could|should) I (take|fly|use)|(can|could|would) (fly|get|take) me|do|does) [{period}] [<trip>|<either>|that route|there|<limits>]|(has|have|got|offer[s]|provide[s]) ((<flights>|<fares>) [<trip>]|<trip>)|(is|are) (<them> [on|with]|[the] {pick} [<trip>])|<trip>) <bye>"
      - "<hi> [<show>|what are|are there] <the> (airlines|carriers) [that (fly|go|serve|have <flights>)|flying|serving|with <flights>] [<trip>|{city:destination} <from>] <bye>"
    examples:
      - I was wondering which airlines go from [Denver](origin:city) to [New York](destination:city)
      - do you happen to know who flies to [Las Vegas](destination:city) out of [Boston](origin:city)
      - give me a list of the carriers between [Seattle](origin:city) and [Chicago](destination:city)
      - which airlines would those be
      - I can't remember who flies from [Miami](origin:city) to [Boston](destination:city)
      - which airline should I take to [Denver](destination:city) from [Seattle](origin:city)
      - who can get me from [Atlanta](origin:city) to [Phoenix](destination:city) on [Saturday](date)
      - what carriers cover the [Chicago](origin:city) to [Houston](destination:city) route
      - which airlines connect [Dallas](origin:city) and [Orlando](destination:city)
      - name the airlines with [direct](stops=nonstop) service from [Detroit](origin:city) to [Washington](destination:city)
      - and who operates those
      - what airline is that with
      - which airlines have [nonstops](stops=nonstop) from [Phoenix](origin:city) to [Atlanta](destination:city)
      - who has flights from [Houston](origin:city) to [Detroit](destination:city) in the [evening](period)
      - what airlines are available from [Orlando](origin:city) to [New York](destination:city)
      - which airline has the [cheapest](pick) flight from [Charlotte](origin:city) to [Las Vegas](destination:city)
      - which airlines are those
      - what airlines have service to [Detroit](destination:city) from [Houston](origin:city)
      - which airlines fly the [Orlando](origin:city) to [New York](destination:city) route
      - who offers [first class](cabin=first) from [Charlotte](origin:city) to [Las Vegas](destination:city)
      - who operates flights from [Boston](origin:city) to [Denver](destination:city)
      - which airline is the [cheapest](pick)
      - does any airline fly from [Seattle](origin:city) to [Miami](destination:city)
      - which airlines provide service from [Houston](origin:city) to [Detroit](destination:city)
      - who's flying from [Orlando](origin:city) to [New York](destination:city)
      - which airlines fly in the [morning](period) from [Charlotte](origin:city) to [Las Vegas](destination:city)
    slots: *any
  times:
    templates:
      - "<hi> ((when|[at] what time[s]|how (early|late)) (do|does|will|would)|<tell> (when|what time[s])) <timed> <timing> <bye>"
      - "<hi> ((when|what time[s]) (is|are) [there]|when's|what time's|how long (is|are)) <either> <bye>"
      - "<hi> ((when|what time[s]) (can|could) (I|we) [<fly>]|what times are (there|available)) <trip> <bye>"
      - "<hi> how long ((does|do|will|would) (<either> take|<them> take [to <fly>] <trip>|<flights> (take|be) <trip>)|[is it] [to <fly>] <trip>) <bye>"
      - "<hi> [<show>|<what_is>] <the> [<sorts>] [flight|departure|arrival|departure and arrival|travel] (times|time|schedule[s]|timetable|duration) [(of|for) <either>|<trip>] <bye>"
    examples:
      - quickly, what time do flights leave [Denver](origin:city) for [Seattle](destination:city)
      - I was wondering when the flights from [Miami](origin:city) to [Dallas](destination:city) arrive
      - could I have the schedule from [Houston](origin:city) to [Phoenix](destination:city) for [tomorrow](date)
      - roughly how long does the flight from [Charlotte](origin:city) to [Boston](destination:city) take
      - what time would the [cheapest](pick) one leave
      - I'd like to know when the [last](pick=latest) flight from [Boston](origin:city) to [Chicago](destination:city) leaves
      - tell me what time [Southwest](airline) flies from [Phoenix](origin:city) to [Denver](destination:city)
      - how many hours is it by plane from [New York](origin:city) to [Los Angeles](destination:city)
      - I'm picking someone up, when do flights from [Dallas](origin:city) land in [Atlanta](destination:city)
      - what's the flying time between [Seattle](origin:city) and [Houston](destination:city)
      - when would I get to [Miami](destination:city) from [Detroit](origin:city) on [Thursday](date)
      - how early can I leave [Orlando](origin:city) for [Baltimore](destination:city)
      - okay, and when would I get in
      - how long will I be in the air
      - when does the [last](pick=latest) flight leave [Seattle](origin:city) for [Miami](destination:city)
      - how long does it take to get from [Phoenix](origin:city) to [Atlanta](destination:city)
      - what time do they leave
      - how long do they take
      - tell me when flights leave [Charlotte](origin:city) for [Las Vegas](destination:city)
      - what time do the flights to [Chicago](destination:city) from [Dallas](origin:city) land
      - how long is a [nonstop](stops) from [Houston](origin:city) to [Detroit](destination:city)
      - what are the times
      - how long is that flight
      - when do the flights go from [Seattle](origin:city) to [Miami](destination:city)
      - when are the departures from [Dallas](origin:city) to [Chicago](destination:city)
      - what time can I leave [Phoenix](origin:city) for [Atlanta](destination:city)
      - what's the duration of the flight from [Orlando](origin:city) to [New York](destination:city)
      - what time is that flight
      - what time do those flights leave [Boston](origin:city)
    slots: *any
  refine:
    templates:
      - "<hi> [(what|how) about|<show>|([no]|<can_you>) make (it|that)|let's (try|do|say|make it|go with)|try|[no] I (prefer|meant|said|only fly)|I'd (prefer [to <fly>]|rather [<fly>|take])|what (do you have|have you got)|what's available|[the] same [thing] [but]|(can|could) (I|we) do [it]|filter by|<any> [any|one]] [only|just] [show [me]|something|anything] (<limits>|<the> <sorts> [one[s]|flight[s]|option[s]] [of (those|them|these)] [<limits>]|[the] (one[s]|flight[s]|those|flying|going) <limits>|[flights|flying] (<from>|<to>) [<limits>]) [only] <bye>"
      - "<hi> ((which|what) [one[s]|flight[s]|of (those|them|these)] [is|are]|(is|are|do|does) (any [of (those|them|these)]|one of (those|them)|it|that|they|those|these)|what's|any) (<limits>|[<leave>] <the> <sorts> [one[s]]) <bye>"
      - "<hi> (<wish>|what if (I|we)|let's|I'd rather|I only want to|it (has|needs) to) ((<fly>|flew|went|left) (<limits>|{airline}|<to>|<from>)|<limits>|<from>|be (<limits>|<flights>)) <bye>"
      - "<hi> <can_you> [let's] ((change|switch|move|limit|narrow|restrict) [it|that|the (date|day|airline|cabin|time)] [down] to ({date} [{period}]|<the> <sorts> [flights|ones])|(change|switch|make) the (destination [to] {city:destination}|(origin|departure [city]) [to] {city:origin})|keep it <limits>) <bye>"
      - "<hi> I can't ((leave|go|fly) (until [after]|before) {time:departAfter}|(go|pay|spend) (over|above|more than) {dollars:maxFare} [dollars|bucks])"
      - "<hi> (does {airline} (have (any|one|anything)|fly (it|that|there))|what does {airline} have|(I (don't want|won't) [to] [fly]|[<wish>] avoid) {airline:notAirline}|no ({overnight:notPeriod}|({period:notPeriod}|{airline:notAirline}) flights)) <bye>"
      - "<hi> [(what|how) about|<show>|<any>|<wish> <fly>|make it|try] ([on] {shift}|[anything|something|a|any] {comparison} [one[s]|flight[s]|option[s]|fare[s]]) <bye>"
    examples:
      - hmm, only the [morning](period) ones then
      - okay, what about on [Saturday](date) instead
      - I like to stretch out, so [first class](cabin=first)
      - can we stick to [Delta](airline)
      - is there one that leaves after [two pm](departAfter:time)
      - I'm not a morning person, so after [eleven am](departAfter:time)
      - that's too expensive, anything under [two hundred](maxFare:dollars) dollars
      - I've got miles with [United](airline), so just those
      - narrow it down to the [afternoon](period) flights
      - limit that to [nonstop](stops) flights
      - my plans changed, let's say [Friday](date)
      - my budget is [four hundred](maxFare:dollars) dollars at most
      - I have to be there before [three pm](arriveBefore:time)
      - nothing that lands until after [six pm](arriveAfter:time)
      - it should leave before [ten in the morning](departBefore:time)
      - suppose I started from [Baltimore](origin:city)
      - on second thought I'll go to [Seattle](destination:city)
      - what about [Denver](destination:city) instead
      - I'll take whichever is [cheapest](pick)
      - upgrade that to [business](cabin)
      - "[one stop](stops) is fine"
      - I'll fly with anyone but [Spirit](notAirline:airline)
      - leave out [Frontier](notAirline:airline)
      - show me the ones that cost more than [five hundred](minFare:dollars) dollars
      - there are [three](party) of us
      - that's a lot, is there something [cheaper](comparison)
      - what about the [evening](period)
      - which one leaves [first](pick=earliest)
      - let's look at [Friday](date)
      - nothing over [three hundred](maxFare:dollars) dollars
      - try the [next Monday](date)
      - any that get in before [noon](arriveBefore:time)
      - let's see, how about the [morning](period)
      - that's too early, anything after [nine AM](departAfter:time)
      - only the ones that leave after [noon](departAfter:time)
      - I just want [morning](period) flights
      - what about leaving from [Dallas](origin:city)
      - what about with [a stop](stops=one stop)
      - how about the [day after tomorrow](date)
      - can I do it in [first class](cabin=first)
      - make that a [nonstop](stops)
      - change the departure to [Dallas](origin:city)
      - what's the [latest](pick) one
      - I can't go over [two hundred](maxFare:dollars) dollars
      - it needs to be a [direct](stops=nonstop) flight
      - limit it to [Delta](airline)
      - show only the ones on [Delta](airline)
      - I'd prefer a [nonstop](stops)
      - something in the [morning](period)
      - what do you have in the [morning](period)
      - how about out of [Dallas](origin:city)
      - let's go on [Friday](date) instead
      - move it to [Friday](date)
      - which has [no stops](stops=nonstop)
      - is one of them on [Delta](airline)
    slots: *any
  returnTrip:
    templates:
      - "<hi> [(what|how) about|for|<show>|<what_is>|<any>] <the> [<sorts>] (return [trip|flight[s]|journey|leg]|(flight[s]|trip|way|one[s]) [coming|going] (back|home)|[[flights] going the] other (way [around]|direction)|(opposite|reverse) (direction|trip)|(coming|going|flying|getting) (back|home)|returning|back [again]) [<limits>|{shift}] <bye>"
      - "<hi> (<wish>|I'll|I'm) ((come|fly|get|go|head|coming|flying) (back|home)|return|returning) [<limits>|{shift}] <bye>"
    examples:
      - now the same thing in reverse
      - I'll also need to get home on [Sunday](date) [evening](period)
      - that works, what have you got for the way back
      - swap the cities
      - and for the return, something after [five pm](departAfter:time)
      - bring me back on [April third](date)
      - what about the return flight
      - how do I get back
      - I need to come back on [Friday](date) [evening](period)
      - now show me the flights back
      - what about returning on [Monday](date)
      - can I come back on [Sunday](date) [night](period)
      - and back again on [Sunday](date)
      - flights going the other way
  startOver:
    templates:
      - "<hi> [forget (that|it)|never mind] [let's|<wish>|<can_you>] (start (over|again|fresh|from scratch)|begin again|reset|[start|begin|do] [a] (new|different) search|(clear|reset|forget) (that|it|everything|all (that|of that)|(the|my) search)) <bye>"
    examples:
      - never mind all that, let's start from the beginning
      - forget it, I want to look up a different trip
      - scrap that and start again
      - wipe the slate clean
      - start a new search
  help:
    templates:
      - "<hi> ([I need [some]|<can_you>] help [me]|what are my options|what can (I (ask [you] [about|for]|say|do)|you (do|help [me] with|tell me))|how does this work) [here] <bye>"
    examples:
      - what kinds of questions do you understand
      - I'm not sure how to use this
      - what sort of things can I ask
      - what can I ask you
      - what are my options

reject:
  - find me a hotel room in Boston
  - where should I stay in Miami
  - I need to rent a car in Denver
  - how much is a taxi from the airport
  - is there a train from New York to Washington
  - how much is the bus from Dallas to Houston
  - how far is it to drive from Phoenix to Las Vegas
  - what's the weather in Chicago tomorrow
  - what time is it in Seattle
  - how many bags can I bring
  - how much does a checked bag cost on Delta
  - United lost my luggage
  - I want to cancel my reservation
  - check me in for my flight
  - can I change my seat
  - is my flight delayed
  - which gate does it leave from
  - I flew from Boston to Denver last year
  - my flight to Atlanta was awful
  - my brother lives in Detroit
  - I don't want to fly to Houston
  - flights from Chicago to Toronto
  - how much is a ticket from Nashville to Madrid
  - I need to fly from Portland to Dallas
  - what are good restaurants in San Francisco
  - how much are tickets for the game
  - do I need a passport
  - just a second, someone's at the door
  - set a timer for ten minutes
  - what did you have for lunch
  - I need a place to stay in Seattle
  - are there any cheap hotels in New York
  - how much is a room in Las Vegas
  - book a rental car in Orlando for Friday
  - can I get a cab to the airport
  - is there a ferry from Seattle
  - when is the next train from Boston to Philadelphia
  - how long is the train ride from Chicago to Detroit
  - what buses go from Baltimore to Washington
  - how many miles is it from Denver to Dallas
  - we're driving from Atlanta to Miami
  - give me directions from Houston to Dallas
  - will it rain in Boston on Tuesday
  - how hot is it in Phoenix
  - is it snowing in Denver
  - what's the baggage allowance
  - where do I pick up my suitcase
  - can I take my dog on the plane
  - do they serve food on board
  - is there wifi on the flight
  - cancel my trip to Chicago
  - I'd like a refund for my ticket
  - I need to check in for my flight to Denver
  - print my boarding pass
  - how many frequent flyer miles do I have
  - where can I park at the airport
  - how long is the security line
  - I missed my flight yesterday
  - we flew United to Orlando last summer
  - I just got back from Los Angeles
  - we loved Miami
  - I grew up in Philadelphia
  - I've never been to Seattle
  - the flight from Dallas was so bumpy
  - Delta has the best snacks
  - show me flights from Denver to Rome
  - I want to go from Cleveland to Pittsburgh
  - what's the fare from Boston to Dublin
  - which airlines fly to Sydney
  - when is the flight from Tampa to Chicago
  - are there flights from San Diego to Honolulu
  - what is there to do in Washington
  - did Dallas beat Detroit last night
  - what's the population of Houston
  - how much does it cost to live in New York
  - what time does the museum open
  - play some music
  - call my office
  - I'll talk to you later
  - can you close the window
