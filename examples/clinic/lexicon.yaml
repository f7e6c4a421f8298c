# The concepts of the interlingua, by sort, each with its French. interlingua.fg speaks of the sorts.
# Two kinds of one sort exclude each other.
character: {burning: brûlante, throbbing: pulsatile, stabbing: lancinante, crushing: oppressante}
course: {constant: constante, intermittent: intermittente}
depth: {deep: profonde}
edge: {sharp: aiguë, dull: sourde}
severity: {severe: intense, mild: légère, moderate: modérée, unbearable: insupportable}

single:
  head: la tête
  forehead: le front
  face: le visage
  jaw: la mâchoire
  throat: la gorge
  neck: le cou
  chest: la poitrine
  stomach: le ventre
  back: le dos
  lower back: le bas du dos
  back of the head: l'arrière de la tête
  front of the head: l'avant de la tête
paired:
  eye: l'œil
  ear: l'oreille
  temple: la tempe
  shoulder: l'épaule
  arm: le bras
  hand: la main
  hip: la hanche
  leg: la jambe
  knee: le genou
  foot: le pied
pair:
  eyes: les yeux
  ears: les oreilles
  temples: les tempes
  shoulders: les épaules
  arms: les bras
  hands: les mains
  hips: les hanches
  legs: les jambes
  knees: les genoux
  feet: les pieds
lateral: {left: gauche, right: droit}
both: {both: les deux}
side:
  left side: le côté gauche
  right side: le côté droit
  one side: un seul côté
  both sides: les deux côtés
relation: {in: au niveau de, around: autour de, behind: derrière, above: au-dessus de, under: sous}

count:
  {one: un, two: deux, three: trois, four: quatre, five: cinq, six: six, seven: sept, eight: huit,
   nine: neuf, ten: dix, eleven: onze, twelve: douze, fifteen: quinze, twenty: vingt,
   thirty: trente, a few: quelques, several: plusieurs}
unit: {second: seconde, minute: minute, hour: heure, day: jour, week: semaine, month: mois, year: an}
bound: {more than: plus de, less than: moins de}
whole: {all day: toute la journée, all night: toute la nuit}
current: {now: maintenant}
recent: {today: aujourd'hui, this morning: ce matin}
bygone: {yesterday: hier, last night: la nuit dernière, last week: la semaine dernière}
mishap: {a fall: une chute, an accident: un accident}
onset: {suddenly: soudainement, gradually: progressivement}
hours:
  {in the morning: le matin, in the afternoon: l'après-midi, in the evening: le soir, at night: la nuit}
habit: {often: souvent, sometimes: parfois, usually: généralement, always: toujours}
regular:
  every day: tous les jours
  every week: toutes les semaines
  every night: toutes les nuits
  every morning: tous les matins
repeats:
  once: une fois
  twice: deux fois
  three times: trois fois
  four times: quatre fois
  five times: cinq fois
  several times: plusieurs fois
  more than once: plus d'une fois
  more than twice: plus de deux fois
  more than three times: plus de trois fois
  more than four times: plus de quatre fois
  more than five times: plus de cinq fois
per: {a day: par jour, a week: par semaine, a month: par mois}
ever: {ever: déjà}
also: {also: aussi}
before: {before: auparavant}

situation:
  after meals: après les repas
  before meals: avant les repas
  after exercise: après l'effort
  during exercise: pendant l'effort
  at rest: au repos
  when you cough: quand vous toussez
  when you sneeze: quand vous éternuez
  when you breathe: quand vous respirez
  when you swallow: quand vous avalez
  when you chew: quand vous mâchez
  when you eat: quand vous mangez
  when you walk: quand vous marchez
  when you run: quand vous courez
  when you move: quand vous bougez
  when you read: quand vous lisez
  when you lie down: quand vous vous allongez
  when you stand up: quand vous vous levez
  when you sit down: quand vous vous asseyez
  when you bend over: quand vous vous penchez
  when you climb stairs: quand vous montez les escaliers
  when you turn your head: quand vous tournez la tête
agent:
  stress: le stress
  exercise: l'effort
  coffee: le café
  alcohol: l'alcool
  red wine: le vin rouge
  chocolate: le chocolat
  cheese: le fromage
  spicy food: la nourriture épicée
  light: la lumière
  noise: le bruit
  cold: le froid
  heat: la chaleur
  movement: le mouvement
  rest: le repos
  sleep: le sommeil
  massage: le massage
  ice: la glace
  darkness: l'obscurité
  aspirin: l'aspirine
  ibuprofen: l'ibuprofène
  painkillers: les antalgiques
  medication: les médicaments
  coughing: le fait de tousser
  sneezing: le fait d'éternuer
  breathing: le fait de respirer
  swallowing: le fait d'avaler
  chewing: le fait de mâcher
  eating: le fait de manger
  walking: le fait de marcher
  running: le fait de courir
  moving: le fait de bouger
  reading: le fait de lire
  lying down: le fait de vous allonger
  standing up: le fait de vous lever
  sitting down: le fait de vous asseoir
  bending over: le fait de vous pencher
  climbing stairs: le fait de monter les escaliers
  turning your head: le fait de tourner la tête

general:
  nausea: des nausées
  vomiting: des vomissements
  a fever: de la fièvre
  dizziness: des vertiges
  chills: des frissons
  sweating: des sueurs
  fatigue: de la fatigue
  blurred vision: une vision floue
  shortness of breath: un essoufflement
  a cough: une toux
  diarrhea: de la diarrhée
  palpitations: des palpitations
local:
  numbness: un engourdissement
  tingling: des picotements
  weakness: une faiblesse
  swelling: un gonflement
  a rash: une éruption
