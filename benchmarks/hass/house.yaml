# Model-written and model-labelled.
home:
  floors: [Upstairs, Downstairs]
  areas:
    - {id: kitchen, name: Kitchen, floor: Downstairs, aliases: [Galley]}
    - {id: living, name: Living Room, floor: Downstairs}
    - {id: hall, name: Hallway, floor: Downstairs}
    - {id: bedroom, name: Bedroom, floor: Upstairs}
    - {id: guest, name: Guest Bedroom, floor: Upstairs}
    - {id: office, name: Office, floor: Upstairs}
    - {id: garage, name: Garage}
    - {id: yard, name: Back Yard}
  devices:
    - {id: kitchen, name: Kitchen Satellite, area: kitchen}
    - {id: bedroom, name: Bedroom Satellite, area: bedroom}
    - {id: living, name: Living Room Satellite, area: living}
    - {id: hub, name: Office Hub, area: office}
    - {id: office, name: Ear, parent: hub}
  entities:
    - {id: light.kitchen_ceiling, name: Ceiling Light, area: kitchen}
    - {id: light.counter, name: Counter Strip, area: kitchen}
    - {id: light.oven, name: Oven Light, area: kitchen}
    - {id: light.bedroom_ceiling, name: Ceiling Light, area: bedroom}
    - {id: light.bedside, name: Bedside Reading Lamp, area: bedroom}
    - {id: light.floor_lamp, name: Floor Lamp, area: living}
    - {id: light.desk_1, name: Desk Lamp 1, area: office}
    - {id: light.desk_2, name: Desk Lamp 2, area: office}
    - {id: light.opener, name: Garage Door, area: garage}
    - {id: light.flood, name: Floodlight, area: yard}
    - {id: switch.coffee, name: Coffee Maker, area: kitchen}
    - {id: switch.plug, name: Tapo P110, area: office, attributes: {device_class: outlet}}
    - {id: switch.pump, name: Pond Pump 2, area: yard}
    - {id: switch.hidden_pump, name: Pond Pump, area: yard, exposed: false}
    - {id: fan.guest, name: Guest Bedroom Fan, area: guest}
    - {id: fan.office, name: Dyson Tower, area: office}
    - {id: lock.front, name: Front Door, area: hall}
    - {id: lock.back, name: Yale Assure, area: yard}
    - {id: cover.garage, name: Garage Door, area: garage, attributes: {device_class: garage}}
    - {id: cover.left, name: Left Blind, area: living, attributes: {device_class: blind}}
    - {id: cover.right, name: Right Blind, area: living, attributes: {device_class: blind}}
    - {id: cover.curtain, name: Somfy Motor, area: bedroom, attributes: {device_class: curtain}}
    - {id: valve.sprinklers, name: Lawn Sprinklers, area: yard}
    - {id: climate.nest, name: Nest, area: hall}
    - id: media_player.sonos
      name: Sonos One
      area: kitchen
      state: playing
      attributes: {device_class: speaker}
    - {id: media_player.tv, name: LG OLED, area: living, state: playing, attributes: {device_class: tv}}
    - id: vacuum.rosie
      name: Rosie Robot
      area: hall
      attributes: {supported_features: [START, STATE, RETURN_HOME]}
    - {id: todo.chores, name: Weekend Chores}
    - {id: todo.groceries, name: Groceries}
    - {id: scene.movie, name: Movie Time, area: living}
    - {id: sensor.office, name: Aqara Sensor, area: office, state: "41", attributes: {device_class: humidity}}
    - {id: switch.socket, name: Socket, device: office, exposed: false}
    - {id: assist_satellite.ear, name: Ear, device: office, exposed: false}

# For the generated commands, which the kitchen's satellite hears.
targets:
  the floor lamp: light.floor_lamp
  the counter strip: light.counter
  the ceiling light: light.kitchen_ceiling
  the reading lamp: light.bedside
  the lights: light.kitchen_ceiling light.counter light.oven
  the office lights: light.desk_1 light.desk_2
  the lights in the bedroom: light.bedroom_ceiling light.bedside
  the coffee maker: switch.coffee
  the office fan: fan.office
  the guest bedroom fan: fan.guest
  the front door: lock.front
  the back yard lock: lock.back
  the left blind: cover.left
  the bedroom curtains: cover.curtain

# A sentence, perhaps with "@" and its satellite, and the calls that it must cause.
commands:
  # Loose names
  lock the hallway lock: lock lock.front
  unlock the back yard door: unlock lock.back
  lock the backyard lock: lock lock.back
  turn on the flood light: turn_on light.flood
  lock the back door: lock lock.back
  lock the front door lock: lock lock.front
  turn on the reading lamp: turn_on light.bedside
  turn off the bedroom lamp: turn_off light.bedside
  turn on the lamp in the living room: turn_on light.floor_lamp
  turn off the desk lamps: turn_off light.desk_1, turn_off light.desk_2
  turn on lamp two: turn_on light.desk_2
  turn on the office outlet: turn_on switch.plug
  turn on the fan @office: turn_on fan.office
  set the office fan to 40%: turn_on fan.office percentage=40
  turn off the tv: turn_off media_player.tv
  pause the television @kitchen: media_pause media_player.tv
  mute the kitchen speaker: volume_mute media_player.sonos
  next song on the speaker: media_next_track media_player.sonos
  open the curtains: open_cover cover.curtain
  close the garage: close_cover cover.garage
  open the garage door @kitchen: open_cover cover.garage
  close the blinds: close_cover cover.left, close_cover cover.right
  turn on the sprinklers: open_valve valve.sprinklers
  close the back yard valve: close_valve valve.sprinklers
  set the thermostat to 21 degrees: set_temperature climate.nest temperature=21.0
  set the temperature to 18 @bedroom: set_temperature climate.nest temperature=18.0
  start the vacuum: start vacuum.rosie
  start Rosie: start vacuum.rosie
  add sweep the garage to my chores: add_item todo.chores
  put milk on the groceries list: add_item todo.groceries item=milk
  turn on the ceiling light @bedroom: turn_on light.bedroom_ceiling
  turn on the ceiling light upstairs: turn_on light.bedroom_ceiling
  turn on the galley ceiling light @bedroom: turn_on light.kitchen_ceiling
  # Loose wordings
  shut off the coffee maker: turn_off switch.coffee
  kill the lights @bedroom: turn_off light.bedroom_ceiling, turn_off light.bedside
  dim the floor lamp to 30 percent: turn_on light.floor_lamp brightness_pct=30
  set the office lights to 20%: turn_on light.desk_1 brightness_pct=20, turn_on light.desk_2
  open the left blind halfway: set_cover_position cover.left position=50
  send the vacuum home: return_to_base vacuum.rosie
  lock all the doors: lock lock.front, lock lock.back
  set the volume on the tv to 30%: volume_set media_player.tv volume_level=0.3
  turn off the lights now @kitchen: turn_off light.kitchen_ceiling, turn_off light.counter, turn_off light.oven
  it's dark in here, turn on the lights @office: turn_on light.desk_1, turn_on light.desk_2
  would you mind closing the garage door: close_cover cover.garage
  go ahead and lock the front door: lock lock.front
  I need the coffee maker on: turn_on switch.coffee
  turn off the floor lamp and the coffee maker: turn_off light.floor_lamp, turn_off switch.coffee
  close the curtains and turn on the reading lamp: close_cover cover.curtain, turn_on light.bedside
  turn on the floor lamp, no, the reading lamp: turn_on light.bedside
  # Ambiguous
  turn on the ceiling light:
  turn on the ceiling light @living:
  turn on the desk lamp:
  turn on the fan @kitchen:
  unlock the door:
  open the left one:
  turn off the lights:
  pause:
  add milk to my list:
  turn it off @kitchen:
  # No such thing
  bathroom lights @kitchen:
  turn on the bathroom lights @kitchen:
  turn on the bedroom fan:
  turn off the oven:
  turn on the pond pump:
  unlock the side door:
  open the window @living:
  open the door:
  reading lamp:
  # A verb that does not fit
  lock the garage door:
  close the front door:
  open the front door:
  turn off the front door:
  unlock the floor lamp:
  lock the front door and the garage door:
  open the left blind and the coffee maker:
  set the floor lamp to 50% and the coffee maker:
  # Not an order, or not for now
  don't unlock the front door:
  is the front door locked:
  did you open the garage door:
  unlock the front door tomorrow:
  open the garage door when I get home:
  turn off all the lights except the bedroom @kitchen:
  I turned on the coffee maker:
