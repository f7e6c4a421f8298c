# Model-written.
lists:
  contact:
    Mum: [mom, my mother]
    Dad: [my father]
    Priya: []
    Marcus: []
    Elena: []
    Tom Becker: [Tom]
    Doctor Okafor: [the doctor]
  line:
    mobile: [cell, cell phone]
    home: [landline]
    work: [office]
intents:
  CALL_CONTACT:
    examples:
      - call [Mum](contact)
      - phone [Marcus](contact) at [work](line)
      - ring [Priya](contact) on her [mobile](line)
      - get [Tom Becker](contact) on the phone
      - I want to talk to [Elena](contact)
  DIAL_NUMBER:
    examples:
      - dial [555 0134](phone:digits)
      - call [five five five zero one nine two](phone:digits)
      - ring the number [555 0177](phone:digits)
      - place a call to [555 0110](phone:digits)
  ANSWER:
    examples:
      - answer the call
      - pick up
      - accept the call
      - I'll take it
  DECLINE:
    examples:
      - decline the call
      - reject it
      - send it to voicemail
      - don't answer
  HANG_UP:
    examples:
      - hang up
      - end the call
      - disconnect
      - finish this call
  SPEAKER_ON:
    examples:
      - put it on speaker
      - turn on the speakerphone
      - switch to loudspeaker
      - speaker on
  SEND_TEXT:
    examples:
      - text [Priya](contact) [I'm running late](message:text)
      - send a message to [Dad](contact) saying [the train is delayed](message:text)
      - tell [Marcus](contact) that [dinner is ready](message:text)
      - message [Elena](contact) [see you soon](message:text)
      - send a text to [Mum](contact)
  READ_MESSAGES:
    examples:
      - read my messages
      - read the texts from [Elena](contact)
      - do I have any new messages
      - what did [Dad](contact) write
  MISSED_CALLS:
    examples:
      - did I miss any calls
      - show my missed calls
      - who called while I was away
      - any missed calls
  BLOCK_CONTACT:
    examples:
      - block [Marcus](contact)
      - add [Tom](contact=Tom Becker) to my blocked list
      - block calls and texts from [Elena](contact)
      - stop [Priya](contact) from contacting me
reject:
  - call it a day
  - tell me a joke
