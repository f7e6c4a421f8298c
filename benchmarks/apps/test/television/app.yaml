# Model-written.
language: en
lists:
  channel: {range: [1, 199]}
  level: {range: [0, 50]}
  source:
    console: [playstation, games console]
    blu ray: [disc player]
    cable box: [set top box]
    laptop: []
    antenna: [aerial]
  language: [english, spanish, french, german, polish]
  title: {type: text}
intents:
  PowerOff:
    examples:
      - turn off the TV
      - switch the television off
      - power off
      - put the TV on standby
  TuneChannel:
    examples:
      - go to channel [five](channel)
      - put on channel [101](channel)
      - change the channel to [twelve](channel)
      - I want to watch channel [44](channel)
      - channel [nine](channel)
  SetVolume:
    examples:
      - set the volume to [twenty](level)
      - volume [eight](level)
      - put the sound at [fifteen](level)
      - change the volume to [thirty](level)
  VolumeUp:
    examples:
      - turn it up
      - louder
      - increase the volume
      - turn the sound up a bit
  VolumeDown:
    examples:
      - turn it down
      - quieter
      - lower the volume
      - make it a little softer
  SelectInput:
    examples:
      - switch to the [console](source)
      - change the input to [blu ray](source)
      - show the [laptop](source) on the screen
      - use the [antenna](source) as the source
      - go back to the [cable box](source)
  EnableSubtitles:
    examples:
      - turn on subtitles
      - show [spanish](language) subtitles
      - I need captions
      - put the subtitles on in [french](language)
      - enable closed captions
  SkipForward:
    examples:
      - skip ahead [thirty seconds](offset:duration)
      - fast forward [five minutes](offset:duration)
      - jump forward by [a minute](offset:duration)
      - go forward [ten seconds](offset:duration)
  RecordChannel:
    examples:
      - record this
      - record channel [four](channel)
      - start recording this programme
      - tape what's on channel [22](channel)
  SearchTitle:
    examples:
      - search for [nature documentaries](title)
      - find the film [the long harbour](title)
      - look up the show [kitchen rivals](title)
      - search the guide for [snooker](title)
  WhatsOn:
    examples:
      - what's on now
      - what's on channel [three](channel)
      - what am I watching
      - what is channel [sixty](channel) showing
