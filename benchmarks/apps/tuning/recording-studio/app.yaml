# Model-written.
language: en
lists:
  track: {vocals: [vocal, voice], guitar: [guitars], bass: [], drums: [kit], keys: [keyboard, piano]}
  bpm: {range: [40, 240]}
  bar: {range: [1, 200]}
  state: ["on", "off"]
  effect: {reverb: [], delay: [echo], compression: [compressor], distortion: []}
  side: {left: [], right: [], centre: [middle]}
  label: {type: text}
intents:
  StartRecording:
    examples:
      - start recording
      - let's go for a take
      - roll tape
      - hit record
      - I'm ready to lay this down
  StopTransport:
    examples:
      - stop recording
      - stop the playback
      - that's a cut
      - okay we can stop there
      - stop the tape
  PlayFromBar:
    examples:
      - play from bar [seventeen](bar)
      - let me hear it from measure [nine](bar)
      - start playback at bar [thirty three](bar)
      - go to bar [five](bar) and play
      - I want to listen from bar [sixty four](bar)
  ArmTrack:
    examples:
      - arm the [guitar](track) track
      - get the [vocals](track) ready to record
      - record enable the [bass](track)
      - we're tracking [drums](track) next
      - put the [piano](track=keys) in record ready
  MuteTrack:
    examples:
      - mute the [drums](track)
      - I don't want to hear the [guitar](track)
      - take the [keys](track) out of the mix
      - silence the [vocal](track=vocals) track
      - lose the [bass](track)
  SoloTrack:
    examples:
      - solo the [bass](track)
      - let me hear just the [vocals](track)
      - give me the [kit](track=drums) on its own
      - put the [guitar](track) in solo
      - I only want to hear the [keyboard](track=keys)
  SetTempo:
    examples:
      - set the tempo to [one hundred and twenty](bpm)
      - let's try it at [ninety](bpm) BPM
      - tempo [eighty four](bpm)
      - this song should be [seventy two](bpm) beats per minute
      - change the BPM to [140](bpm)
  SwitchClick:
    examples:
      - turn the click [on](state)
      - metronome [off](state)
      - switch [off](state) the click track
      - can I have the metronome [on](state)
      - I need the click [on](state) to stay in time
  AddEffect:
    examples:
      - add [reverb](effect) to the [vocals](track)
      - the [guitar](track) could use some [delay](effect)
      - put a [compressor](effect=compression) on the [drums](track)
      - give the [bass](track) some [distortion](effect)
      - I'd like [echo](effect=delay) on the [keys](track)
      - run the [voice](track=vocals) through the [reverb](effect)
  PanTrack:
    examples:
      - pan the [guitar](track) [left](side)
      - move the [keys](track) to the [right](side)
      - the [vocals](track) belong in the [middle](side=centre)
      - put the [drums](track) in the [centre](side)
      - I want the [bass](track) on the [left](side) side
  AddMarker:
    examples:
      - add a marker called [second chorus](label)
      - mark this as [bridge](label)
      - call this section [outro](label)
      - drop a marker named [big finish](label)
      - this part is the [first verse](label)
reject:
  - unmute the drums
  - mute my phone
  - this part is the hardest to play
  - take the reverb off the vocals
