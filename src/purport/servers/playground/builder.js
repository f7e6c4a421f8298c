// Turns a sentence into an example or a reject. The sentence's field, with its marks, is the state.

import { Change } from "./change.js";
import { $, button, chosen, element, fromTemplate, group, offer, option, refill } from "./dom.js";
import { outline } from "./server.js";

const LIKELY = 0.5; // a less likely guess at the intent is not preselected

const slotLabel = ([slot, list]) => (slot === list ? slot : `${slot} (${list})`);
const overlap = (one, other) => one.start < other.end && other.start < one.end;

export const valueOptions = (listName) => [
  option("a new value", null),
  ...(outline.lists[listName]?.values ?? []).map(([value]) => option(`the same as ${value}`, value)),
];

export class Builder {
  root = fromTemplate("#builder");
  #change = new Change();
  #draft = null;
  #selection = null; // the places of its first and last word
  #own; // the sentence as the user left it, without a proposal that they have not touched
  #isMarkedByHand = false;

  constructor(result) {
    const sentence = this.#part(".sentence");
    const likely = [result, result.guess].find((one) => one?.intent && one.confidence >= LIKELY);
    this.root.append(this.#change.root);
    this.#own = sentence.value = result.transcript || result.text;
    this.#offerMeanings();
    if (likely) this.#part(".meaning").value = JSON.stringify({ kind: "example", intent: likely.intent });
    this.root.ontoggle = () => {
      if (!this.root.open) return;
      this.#offerMeanings();
      this.#restart();
    };
    this.#part(".meaning").onchange = this.#part(".naming input").oninput = () => this.#restart();
    sentence.oninput = () => {
      this.#own = sentence.value;
      this.#selection = null;
      this.#update();
    };
    this.#part(".mark").onclick = () => this.#markSelection();
    this.#part(".propose").onclick = () => this.#edit({ propose: true });
  }

  #part = (selector) => $(selector, this.root);

  #offerMeanings() {
    const intents = outline.intents.map(({ name }) =>
      option(name ?? "a sentence to accept", { kind: "example", intent: name }));
    offer(this.#part(".meaning"),
      option("Choose…", null),
      ...intents,
      ...(outline.intents[0].name ? [option("a new intent…", { kind: "example", isNew: true })] : []),
      option("nothing: reject it", { kind: "reject" }));
  }

  #meaning() {
    const { kind, intent, isNew } = chosen(this.#part(".meaning")) ?? {};
    const name = this.#part(".naming input").value.trim();
    this.#part(".naming").hidden = !isNew;
    return kind && (!isNew || name) ? { kind, intent: isNew ? name : intent } : null;
  }

  // A proposal is for one intent, so it is made anew. What the user did is kept.
  #restart() {
    this.#part(".sentence").value = this.#own;
    this.#update({ propose: !this.#isMarkedByHand && !this.#own.includes("[") });
  }

  async #edit(edit) {
    if (!(await this.#update(edit))) return;
    this.#own = this.#draft.text;
    this.#isMarkedByHand = true;
  }

  async #update(edit) {
    const meaning = this.#meaning();
    const sentence = this.#part(".sentence");
    const isExample = meaning?.kind === "example";
    this.#draft = null;
    if (!isExample) this.#part(".marking").hidden = true;
    const draft = await this.#change.draft(meaning && { ...meaning, text: sentence.value, ...edit });
    if (!draft) return false;
    this.#draft = draft;
    if (edit) sentence.value = draft.text;
    this.#part(".marking").hidden = !isExample;
    this.#offerSlots(meaning.intent);
    this.#showWords();
    this.#showMarks();
    return true;
  }

  #offerSlots(intent) {
    const options = (slots) => slots.map((slot) => option(slotLabel(slot), slot));
    const own = outline.intents.find(({ name }) => name === intent)?.slots ?? [];
    const others = new Map(outline.intents.flatMap(({ slots }) => slots).map((slot) => [slotLabel(slot), slot]));
    own.forEach((slot) => others.delete(slotLabel(slot)));
    offer(this.#part(".slot-choice"),
      option("Slot…", null), ...options(own), group("Of other intents", options([...others.values()])));
  }

  #showWords() {
    const [first, last] = this.#selection ?? [];
    refill(this.#part(".chips"), ...this.#draft.words.map((word, place) => {
      const isMarked = this.#draft.marks.some((mark) => overlap(mark, word));
      const chip = button(isMarked ? "marked" : "", word.text, () => this.#select(place));
      return Object.assign(chip, { ariaPressed: String(first <= place && place <= last) });
    }));
    this.#part(".mark").ariaDisabled = String(!this.#selection);
  }

  // A first word starts a selection, a second ends it, and a third starts another.
  #select(place) {
    if (!this.#draft) return;
    const [first, last] = this.#selection ?? [];
    if (this.#selection && first === last) {
      this.#selection = place === first ? null : [Math.min(first, place), Math.max(first, place)];
    } else {
      this.#selection = [place, place];
    }
    this.#showWords();
  }

  #markSelection() {
    const slot = chosen(this.#part(".slot-choice"));
    if (!this.#selection || !this.#draft) return;
    if (!slot) return this.#part(".slot-choice").focus();
    const [first, last] = this.#selection.map((place) => this.#draft.words[place]);
    this.#selection = null;
    this.#edit({ mark: { start: first.start, end: last.end, slot: slot[0], list_name: slot[1] } });
  }

  #showMarks() {
    const hadFocus = this.#part(".marks").contains(document.activeElement);
    refill(this.#part(".marks"), ...this.#draft.marks.map((mark) => this.#markRow(mark)));
    if (hadFocus && !this.#draft.marks.length) this.#part(".slot-choice").focus();
  }

  #markRow({ start, end, slot, list_name, value, words, known }) {
    const row = element("div", "row",
      element("span", "slot", element("i", "", slot), String(value ?? known ?? words)));
    if (known === null && outline.lists[list_name]?.values) {
      const means = element("select", "", ...valueOptions(list_name));
      if (value !== null) means.value = JSON.stringify(value);
      means.onchange = () => this.#edit({ mark: { start, end, slot, list_name, value: chosen(means) } });
      row.append(Object.assign(means, { ariaLabel: `What “${words}” means` }));
    }
    const remove = button("quiet", "Unmark", () => this.#edit({ mark: { start, end } }));
    row.append(Object.assign(remove, { ariaLabel: `Unmark “${words}”` }));
    return row;
  }
}
