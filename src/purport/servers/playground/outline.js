// Shows what can be said, and takes new values for the lists.

import { valueOptions } from "./builder.js";
import { Change } from "./change.js";
import { $, button, chosen, element, offer, option, refill, say } from "./dom.js";
import { changes, outline } from "./server.js";

const FEW = 6; // so many intents or lists are shown open

function valuesOf({ values, count, range, step, type }) {
  if (type) return type === "text" ? "any words" : `any ${type}`;
  if (range) return `${range[0]} to ${range[1]}${step === 1 ? "" : `, in steps of ${step}`}`;
  const shown = values.map(([value, ways]) => {
    const others = ways.filter((way) => way.toLowerCase() !== String(value).toLowerCase());
    return others.length ? `${value} (${others.join(", ")})` : value;
  });
  if (count > values.length) shown.push(`and ${count - values.length} more`);
  return shown.join(" · ") || "no values yet";
}

// Each section is [title, ...content]. One that was there before stays open or closed.
function showSections(container, sections) {
  const wasOpen = new Map([...container.children].map((old) => [old.firstChild.textContent, old.open]));
  refill(container, ...sections.map(([title, ...content], place) => {
    const open = wasOpen.get(title) ?? (sections.length <= FEW || place < FEW / 2);
    return Object.assign(element("details", "", element("summary", "intent", title), ...content), { open });
  }));
}

function takeValues() {
  const [list, words, means] = [".list", ".words", ".means"].map((part) => $(`#new-value ${part}`));
  const change = new Change();
  const offerMeanings = () => offer(means, ...valueOptions(chosen(list)));
  const draft = () => change.draft(words.value.trim()
    ? { kind: "value", list_name: chosen(list), text: words.value, means: chosen(means) }
    : null);
  $("#new-value").append(change.root);
  words.oninput = means.onchange = draft;
  list.onchange = () => {
    offerMeanings();
    draft();
  };
  changes.addEventListener("change", () => {
    $("#new-value").hidden = !outline.open_lists.length;
    offer(list, ...outline.open_lists.map((name) => option(name, name)));
    offerMeanings();
  });
}

// `send` is called with a sample sentence that is pressed.
export function showOutline(send) {
  takeValues();
  changes.addEventListener("change", () => {
    const lists = Object.entries(outline.lists);
    $("#name").textContent = outline.name;
    $("#outline").hidden = false;
    $("#values").hidden = !lists.length;
    say($("#closed"), outline.takes_examples ? null
      : `This app takes no examples here: only app.yaml and manifests do. Edit ${outline.file} by hand.`);
    showSections($("#intents"), outline.intents.map(({ name, samples, slots }) => [
      name ?? "sentences",
      ...samples.map((sample) => button("sample", sample, () => send(sample))),
      element("p", "note", slots.length ? `Slots: ${[...new Set(slots.map(([slot]) => slot))].join(", ")}` : ""),
    ]));
    showSections($("#lists"), lists.map(([name, list]) => [name, element("p", "note", valuesOf(list))]));
  });
}
