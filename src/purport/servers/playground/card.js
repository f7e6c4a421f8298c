// Shows one result, or one turn of a dialogue.

import { $, element, fromTemplate, say } from "./dom.js";

const MOST_RIVALS = 4;
const ANSWERS = {
  value: "A value",
  correction: "A correction",
  yes: "Yes",
  no: "No",
  cancel: "Cancelled",
  repeat: "Asked to repeat",
};

const percent = (share) => `${Math.round(100 * share)}%`;

function commandLine({ intent, slots }) {
  const chips = Object.entries(slots).map(([name, values]) =>
    element("span", "slot", element("i", "", name), values.join(", ")));
  return element("div", "command", element("span", "intent", intent ?? ""), ...chips);
}

function highlighted({ text, spans }) {
  const points = [...text]; // spans count code points
  const parts = [];
  let done = 0;
  for (const [start, end, slot] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start < done) continue;
    const mark = element("mark", "", points.slice(start, end).join(""));
    parts.push(points.slice(done, start).join(""), Object.assign(mark, { title: slot }));
    done = end;
  }
  return [...parts, points.slice(done).join("")];
}

function fillRivals(section, result) {
  const others = result.nbest.slice(result.accepted ? 1 : 0);
  const rivals = others.filter((rival) => rival.commands.length).slice(0, MOST_RIVALS);
  section.hidden = !rivals.length;
  $("summary", section).textContent = result.accepted ? "Rivals" : "Closest readings";
  $("table", section).append(...rivals.map((rival) =>
    element("tr", "",
      element("td", "", percent(rival.confidence)),
      element("td", "", rival.text === result.text ? "" : rival.text, ...rival.commands.map(commandLine)))));
}

export function card(result) {
  const made = fromTemplate("#card");
  const { accepted, guess, unexplained } = result;
  const meant = guess ?? result;
  made.classList.toggle("rejected", !accepted);
  made.classList.toggle("unsure", Boolean(guess));
  $(".verdict", made).textContent = accepted ? "Accepted" : `Rejected: ${result.reason}`;
  $("meter", made).value = result.confidence;
  $(".confidence span", made).textContent = percent(result.confidence);
  $(".said", made).append(...(result.transcript ? [result.transcript] : highlighted(result)));
  say($(".unexplained", made), unexplained.length ? `The app has no place for: ${unexplained.join(" ")}` : null);
  say($(".read-back", made), meant.read_back ? `${guess ? "Best guess" : "Read back"}: “${meant.read_back}”` : null);
  $(".commands", made).append(...meant.commands.map(commandLine));
  fillRivals($(".rivals", made), result);
  return made;
}

// The verdict and the commands are the dialogue's, since an answer alone is seldom a command.
export function replyCard({ result, act, commands, pending, replaces, prompt, expects }) {
  const made = card(result);
  if (act !== "unclear") {
    const titled = (title, some) => (some.length ? [element("p", "note", title), ...some.map(commandLine)] : []);
    made.className = commands.length ? "" : "unsure";
    $(".verdict", made).textContent = ANSWERS[act] ?? (expects ? "Needs an answer" : "Accepted");
    $(".commands", made).replaceChildren(
      ...titled("To carry out:", commands), ...titled("In place of:", replaces), ...titled("Waiting:", pending));
  }
  if (act in ANSWERS) {
    for (const part of [".confidence", ".unexplained", ".read-back", ".rivals"]) $(part, made).hidden = true;
  }
  if (prompt) $(".commands", made).after(element("p", "prompt", prompt));
  return made;
}
