# Common wordings that Home Assistant's own sentences lack. They use its rules, lists and responses.
language: en

expansion_rules:
  purport_power: (power|put|flip|flick)
  purport_off: (power|put|flip|flick|shut)
  purport_lights: "[(<all>|<the>)] <light> <in> [<the>] {area}|[<all>] [<the>] {area} <light>"
  purport_dim: (dim|brighten|lower|raise|<numeric_value_set>) [(up|down)]
  purport_level: "{brightness}[([ ]%)| percent] [brightness]|{purport_amount:brightness} brightness"
  purport_volume: "{volume:volume_level}[([ ]%)| percent]"
  purport_dock: "[(the|its)] (base|dock|charger|charging (station|dock))"

lists:
  purport_amount:
    values:
      - {in: half, out: 50}
      - {in: (full|max|maximum), out: 100}

intents:
  HassTurnOn:
    data:
      - sentences:
          - "<purport_power> (on;[<the>] {name})"
          - "(power up|enable) [<the>] {name}"
          - "<turn> [<the>] {name} (back on|on again)"
        requires_context: {domain: [light, switch, fan, media_player, input_boolean, climate]}
      - sentences: ["(start|run) [<the>] {name}"]
        requires_context: {domain: [switch, fan, humidifier]}
      - sentences: ["<turn> (on;[<the>] {name})"]
        requires_context: {domain: [humidifier, water_heater]}
      - sentences: ["<turn> (on;[<the>] {name})"]
        requires_context: {domain: valve}
        response: valve
      - sentences: ["(bring|roll|pull) (up;[<the>] {name})"]
        requires_context: {domain: cover}
        response: cover
      - sentences: ["lock (up;[<the>] {name})", "make sure [<the>] {name} is locked"]
        requires_context: {domain: lock}
        response: lock
      - sentences: ["lock (<all>|<the>) (doors|locks)", "lock every (door|lock)"]
        slots: {domain: lock}
        response: lock
      - sentences: ["<purport_power> (on;<purport_lights>)"]
        slots: {domain: light}
        response: lights_area
      - sentences:
          - "<purport_power> (on;[<the>] <light>) [<here>]"
          - "<turn> [<the>] <light> (back on|on again)"
        slots: {domain: light}
        requires_context: {area: {slot: true}}
        response: lights_area
      - sentences:
          - "<turn> (on;<all> <light>) [<everywhere>]"
          - "<turn> (on;[<the>] <light>) <everywhere>"
        slots: {domain: light}
        response: light_all
      - sentences: ["<open> <all> {cover_classes:device_class} [<everywhere>]"]
        slots: {domain: cover}
        response: cover_device_class

  HassTurnOff:
    data:
      - sentences:
          - "<purport_off> (off;[<the>] {name})"
          - "((power|shut) down|disable|kill) [<the>] {name}"
          - "make sure [<the>] {name} (is|are) off"
        requires_context: {domain: [light, switch, fan, media_player, input_boolean, climate]}
      - sentences:
          - "(bring|roll|pull) (down;[<the>] {name})"
          - "make sure [<the>] {name} (is|are) (closed|shut)"
        requires_context: {domain: cover}
        response: cover
      - sentences: ["stop [<the>] {name}"]
        requires_context: {domain: [switch, fan, humidifier]}
      - sentences: ["(<turn>|shut) (off;[<the>] {name})"]
        requires_context: {domain: [humidifier, water_heater]}
      - sentences: ["(<turn>|shut) (off;[<the>] {name})"]
        requires_context: {domain: valve}
        response: valve
      - sentences: ["<purport_off> (off;<purport_lights>)", "(kill|cut) <purport_lights>"]
        slots: {domain: light}
        response: lights_area
      - sentences:
          - "<purport_off> (off;[<the>] <light>) [<here>]"
          - "(kill|cut) [<the>] <light> [<here>]"
        slots: {domain: light}
        requires_context: {area: {slot: true}}
        response: lights_area
      - sentences: ["<purport_off> (off;<all> <light>) [<everywhere>]"]
        slots: {domain: light}
        response: light_all
      - sentences: ["<close> <all> {cover_classes:device_class} [<everywhere>]"]
        slots: {domain: cover}
        response: cover_device_class

  HassLightSet:
    data:
      - sentences:
          - "<purport_dim> [<the>] {name} [(up|down)] (to|at) <purport_level>"
          - "<turn> (on;[<the>] {name}) (at|to) <purport_level>"
        requires_context: {domain: light}
        response: brightness
      - sentences:
          - "<purport_dim> <purport_lights> [(up|down)] to <purport_level>"
          - "(dim|brighten) [<the>] {area} to <purport_level>"
          - "<purport_dim> [<all>] [<the>] {floor} [floor] <light> to <purport_level>"
        slots: {domain: light}
        response: brightness
      - sentences: ["<purport_dim> [<the>] <light> [<here>] [(up|down)] to <purport_level>"]
        slots: {domain: light}
        requires_context: {area: {slot: true}}
        response: brightness
      - sentences: ["<set> [<the>] {area} <light> [to] {color}"]
        slots: {domain: light}
        response: color

  HassSetPosition:
    data:
      - sentences: ["(<open>|<close>) [<the>] {name} half[ ]way"]
        slots: {position: 50}
        requires_context: {domain: [cover, valve]}

  HassMediaPause:
    data:
      - sentences:
          - "(pause|stop) [<the>] <media> on [<the>] {name}"
          - "stop [playing [on]] [<the>] {name}"
        requires_context: {domain: media_player}

  HassMediaUnpause:
    data:
      - sentences: ["(resume|unpause|continue) ([<the>] <media>|playing) on [<the>] {name}"]
        requires_context: {domain: media_player}

  HassMediaNext:
    data:
      - sentences: ["[(play|go to)] [the] next <track> on [<the>] {name}"]
        requires_context: {domain: media_player}

  HassMediaPrevious:
    data:
      - sentences: ["[(play|go to)] [the] previous <track> on [<the>] {name}"]
        requires_context: {domain: media_player}

  HassSetVolume:
    data:
      - sentences:
          - "<numeric_value_set> [the] volume (of|on|for) [<the>] {name} to <purport_volume>"
          - "(set|change) [<the>] {name} to <purport_volume> volume"
          - "(lower|raise) [<the>] {name} volume to <purport_volume>"
        requires_context: {domain: media_player}
      - sentences: ["(lower|raise) [the] volume to <purport_volume>"]
        requires_context: {area: {slot: true}}

  HassSetVolumeRelative:
    data:
      - sentences:
          - "turn ({volume_step};[<the>] {name})"
          - "turn ({volume_step};the volume) on [<the>] {name}"
        requires_context: {domain: media_player}

  HassVacuumStart:
    data:
      - sentences: ["run [<the>] {name}", "<turn> (on;[<the>] {name})"]
        requires_context: {domain: vacuum}

  HassVacuumReturnToBase:
    data:
      - sentences:
          - "(send|return) [<the>] {name} [back] (home|to <purport_dock>)"
          - "send [<the>] {name} back"
          - "dock [<the>] {name}"
        requires_context: {domain: vacuum}
