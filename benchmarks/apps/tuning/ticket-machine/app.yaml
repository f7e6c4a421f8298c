# Model-written.
language: en
lists:
  station: {London: [], Oxford: [], Cambridge: [], Bristol: [], Leeds: [], York: [], Brighton: [], Reading: [], Airport: [the airport]}
  count: {range: [1, 9]}
  fare: {adult: [], child: [], senior: [], student: []}
  journey: {single: [one way], return: [round trip]}
  class: {first: [first class], standard: [standard class, second class]}
  period: {day: [daily], week: [weekly], month: [monthly]}
  zones: {range: [1, 6]}
intents:
  BuyTicket:
    examples:
      - a [single](journey) to [Oxford](to:station)
      - I'd like a [return](journey) ticket to [London](to:station)
      - "[two](count) [adult](fare) [returns](journey=return) to [Leeds](to:station)"
      - buy a ticket from [Reading](from:station) to [Bristol](to:station)
      - can I get a [first class](class=first) [single](journey) to [York](to:station)
      - "[one](count) [child](fare) ticket to [Brighton](to:station) please"
      - I need [three](count) tickets to [the airport](to:station=Airport)
      - a [student](fare) [return](journey) from [Cambridge](from:station) to [London](to:station)
      - give me [four](count) [singles](journey=single) to [Bristol](to:station) in [standard class](class=standard)
      - I want to go to [Cambridge](to:station)
      - "[one way](journey=single) to [Reading](to:station) for a [senior](fare)"
      - "[York](to:station) [return](journey) please"
      - tickets to [Oxford](to:station) for [two](count) [adults](fare=adult)
      - a [round trip](journey=return) to [Leeds](to:station) [first class](class=first)
      - I'd like [two](count) [senior](fare) [standard](class) [singles](journey=single) from [York](from:station) to [Leeds](to:station)
      - to [London](to:station) for [three](count) [children](fare=child)
  BuyPass:
    examples:
      - a [day](period) pass please
      - I'd like a [weekly](period=week) pass for [three](zones) zones
      - buy a [student](fare) [monthly](period=month) pass
      - can I get [two](count) [adult](fare) [day](period) passes
      - a [child](fare) travelcard for a [week](period)
      - I need a [four](zones) zone pass for a [month](period)
      - give me a [senior](fare) [day](period) travelcard for [two](zones) zones
  CollectTickets:
    examples:
      - collect my tickets
      - I want to pick up a booking
      - print my prepaid tickets
reject:
  - how much is a return to London
  - when is the next train to Oxford
  - refund my ticket to York
  - I lost my weekly pass
  - which platform for Leeds
