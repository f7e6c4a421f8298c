// Shows what an addition would write to the app's file, and copies, tries, saves and undoes it.

import { card } from "./card.js";
import { $, button, element, fromTemplate, reporting, say } from "./dom.js";
import { call, outline } from "./server.js";

function placeOf({ first, replaced }) {
  if (!replaced) return `New in ${outline.file}, below line ${first - 1}:`;
  const lines = replaced > 1 ? `lines ${first} to ${first + replaced - 1}` : `line ${first}`;
  return `In ${outline.file}, in place of ${lines}:`;
}

export class Change {
  root = fromTemplate("#change");
  #addition = null; // as it is shown, and as it would be saved
  #requests = 0;
  #isBuilding = false;

  constructor() {
    this.#part(".save").onclick = this.#reporting(() => this.#build("save"));
    this.#part(".try").onclick = this.#reporting(() => this.#build("try"));
    this.#part(".copy").onclick = this.#reporting(() => this.#copy());
  }

  // Gives the server's draft; or null, if it failed or a later one was asked for.
  async draft(addition) {
    const request = ++this.#requests;
    this.#part(".save").ariaDisabled = "true"; // `disabled` would drop the focus
    const answer = addition && (await call("playground/draft", addition).catch((error) => error));
    if (request !== this.#requests) return null;
    const draft = answer instanceof Error ? null : answer;
    say(this.#part(".alert"), answer?.message);
    this.#part(".drafted").hidden = !draft;
    this.#part(".trial")?.remove();
    if (draft) this.#show(draft, addition);
    return draft;
  }

  #part = (selector) => $(selector, this.root);
  #reporting = (action) => reporting(this.#part(".alert"), action);

  #show({ text, lines, remarks }, addition) {
    this.#addition = { ...addition, text: text ?? addition.text, propose: false, mark: null };
    this.#part(".remarks").replaceChildren(
      ...remarks.map((remark) => element("li", remark.is_warning ? "warning" : "", remark.text)));
    this.#part(".place").textContent = placeOf(lines);
    Object.assign(this.#part("textarea"), { value: lines.text, rows: lines.text.split("\n").length });
    this.#part(".copy").textContent = "Copy";
    this.#part(".save").hidden = !outline.saves;
    this.#part(".save").ariaDisabled = "false";
    this.#part(".try").hidden = !outline.saves || addition.kind === "value";
  }

  async #copy() {
    const lines = this.#part("textarea");
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(lines.value);
    } else { // only a secure page has that interface
      lines.select();
      document.execCommand("copy");
    }
    this.#part(".copy").textContent = "Copied";
  }

  async #build(action) {
    if (this.#isBuilding || this.#part(".save").ariaDisabled === "true") return;
    const trial = element("div", "trial", element("p", "note", "Building the app…"));
    this.#part(".trial")?.remove();
    this.#part(".outcome").append(trial);
    this.#isBuilding = true;
    try {
      const { result, line, undo } = await call(`playground/${action}`, this.#addition);
      trial.replaceChildren(...(result ? [element("p", "note", "With this, the app gives:"), card(result)] : []));
      if (undo !== null) this.#showSaved(line, undo);
    } catch (error) {
      trial.remove();
      throw error;
    } finally {
      this.#isBuilding = false;
    }
  }

  #showSaved(line, number) {
    const note = element("span", "", `Saved to ${outline.file}, line ${line}.`);
    const undo = button("", "Undo", this.#reporting(async () => {
      await call("playground/undo", { number });
      note.textContent = "Undone.";
      this.#part(".trial")?.remove();
      this.#part(".save").ariaDisabled = "false";
      this.#part(".save").focus();
      undo.remove();
    }));
    this.#part(".save").ariaDisabled = "true";
    this.#part(".outcome").prepend(element("div", "row saved", note, undo));
  }
}
