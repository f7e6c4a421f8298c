# Model-written.
language: en
lists:
  table: {range: [1, 40]}
  ticket: {range: [1, 299]}
  guests: {range: [1, 12]}
  course: {starters: [apps, appetizers], mains: [entrees, main course], desserts: [puddings]}
  dish: {salmon: [], ribeye: [steak], risotto: [], burger: [burgers], soup: [soup of the day], cheesecake: []}
  note: {type: text}
intents:
  kitchen.fire:
    examples:
      - fire [mains](course) for table [six](table)
      - table [twelve](table) is ready for [desserts](course)
      - start the [starters](course) on [nine](table)
      - fire table [twenty](table)
  kitchen.hold:
    examples:
      - hold [mains](course) for table [four](table)
      - hold table [eleven](table)
      - wait on the [desserts](course) for [seven](table)
      - put table [two](table) [apps](course=starters) on hold
  kitchen.bump:
    examples:
      - bump ticket [forty two](ticket)
      - ticket [eighteen](ticket) is done
      - mark order [ninety](ticket) complete
      - bump [sixty three](ticket)
  kitchen.rush:
    examples:
      - rush ticket [fifty](ticket)
      - I need order [thirty one](ticket) on the fly
      - make ticket [eight](ticket) a priority
      - put a rush on order [seventy](ticket)
  kitchen.note:
    examples:
      - add a note to ticket [twelve](ticket) saying [no onions](note)
      - note for ticket [forty](ticket) [sauce on the side](note)
      - tell the kitchen [we have a nut allergy](note)
      - message to the kitchen [big party arriving](note)
  menu.sold_out:
    examples:
      - eighty six the [salmon](dish)
      - we're out of [soup](dish)
      - mark the [risotto](dish) as sold out
      - no more [cheesecake](dish)
  menu.count:
    examples:
      - how many [burgers](dish=burger) are left
      - what's the count on the [ribeye](dish)
      - do we still have [salmon](dish)
      - how much [soup](dish) have we got
  floor.seat:
    examples:
      - seat [four](guests) at table [ten](table)
      - party of [two](guests) on table [fifteen](table)
      - table [three](table) is seated
      - put [six](guests) guests on table [thirty](table)
  floor.print_bill:
    examples:
      - print the bill for table [five](table)
      - table [fourteen](table) wants the check
      - check for [twenty two](table) please
      - print table [eight](table)'s bill
  floor.free_tables:
    examples: [which tables are free, any open tables, show me the available tables, do we have a table free]
