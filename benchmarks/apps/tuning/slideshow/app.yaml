# Model-written.
language: en
lists:
  slide: {range: [1, 150]}
  percent: {range: [50, 400]}
  minutes: {range: [1, 90]}
  tool: {laser pointer: [laser], pen: [], highlighter: [], eraser: []}
  panel: {speaker notes: [notes], captions: [subtitles], thumbnails: [], clock: []}
intents:
  StartPresentation:
    examples:
      - start the presentation
      - begin the slideshow
      - start presenting
  EndPresentation:
    examples:
      - end the presentation
      - exit the slideshow
      - stop presenting
  NextSlide:
    examples:
      - next slide
      - go to the next slide
      - move on
      - next
  PreviousSlide:
    examples:
      - previous slide
      - go back
      - go to the previous slide
      - back one slide
  GoToSlide:
    examples:
      - go to slide [twelve](slide)
      - jump to slide number [three](slide)
      - show slide [forty](slide)
      - slide [seven](slide)
  FindSlide:
    examples:
      - find the slide about [quarterly revenue](topic:text)
      - go to the slide about [hiring](topic:text)
      - search the slides for [roadmap](topic:text)
  SetZoom:
    examples:
      - zoom to [two hundred](percent) percent
      - set the zoom to [one hundred](percent) percent
      - zoom [seventy five](percent)
  SelectTool:
    examples:
      - switch to the [pen](tool)
      - use the [laser pointer](tool)
      - select the [highlighter](tool)
      - give me the [eraser](tool)
  ShowPanel:
    examples:
      - show the [speaker notes](panel)
      - turn on [captions](panel)
      - open the [thumbnails](panel)
      - show me the [clock](panel)
  BlankScreen:
    examples:
      - blank the screen
      - black out the screen
      - go to a black screen
  StartTimer:
    examples:
      - start a [ten](minutes) minute timer
      - set a timer for [twenty](minutes) minutes
      - count down [five](minutes) minutes
