// Writes a sentence as lines for app.yaml, with the values of the app's lists marked in it.

const EDGE = "[\\p{L}\\p{N}]";

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

// A JSON string is a YAML string too.
const scalar = (text) => (/^\p{L}[\p{L}\p{N} '()[\]=_-]*$/u.test(text) ? text : JSON.stringify(text));

function marked(text, lists) {
  const marks = new Map();
  for (const [slot, phrases] of Object.entries(lists)) {
    for (const [phrase, value] of Object.entries(phrases)) {
      const key = phrase.toLowerCase();
      if (text.toLowerCase().includes(key) && !marks.has(key)) {
        marks.set(key, key === String(value).toLowerCase() ? slot : `${slot}=${value}`);
      }
    }
  }
  if (!marks.size) return text;
  const longestFirst = [...marks.keys()].sort((a, b) => b.length - a.length).map(escaped);
  const pattern = new RegExp(`(?<!${EDGE})(?:${longestFirst.join("|")})(?!${EDGE})`, "giu");
  return text.replace(pattern, (words) => `[${words}](${marks.get(words.toLowerCase())})`);
}

// With no intent, the sentence is one to reject.
export function exampleLines(said, intent, lists) {
  const text = said.replace(/[[\]()\s]+/g, " ").trim();
  if (!intent) return `reject:\n  - ${scalar(text)}\n`;
  return `intents:\n  ${scalar(intent)}:\n    examples:\n      - ${scalar(marked(text, lists))}\n`;
}
