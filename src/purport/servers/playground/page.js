// Takes typed and spoken commands, and shows each result with the means to mend it.

import { Builder } from "./builder.js";
import { card } from "./card.js";
import { $, reporting, say } from "./dom.js";
import { listen } from "./microphone.js";
import { showOutline } from "./outline.js";
import { call, outline, watch } from "./server.js";

const MOST_CARDS = 30;

let stopListening = null;
let isOpening = false;

function show(result) {
  const made = card(result);
  const isInUse = (old) => old.contains(document.activeElement);
  for (const [place, old] of [...$("#results").children].entries()) {
    if (isInUse(old)) continue;
    if (place >= MOST_CARDS - 1) old.remove();
    old.querySelectorAll("details").forEach((section) => (section.open = false));
  }
  if (outline?.takes_examples) {
    const { root } = new Builder(result);
    root.open = !result.accepted && Boolean(result.transcript || result.text);
    made.append(root);
  }
  $("#results").prepend(made);
}

async function send(text) {
  if (text) show(await call("parse", { text }));
}

function showListening() {
  $("#speak").textContent = stopListening ? "Stop" : "Speak";
  $("#speak").classList.toggle("on", Boolean(stopListening));
  $("#status").textContent = stopListening ? "Listening…" : "";
}

function take(event) {
  if (event.error) say($("#error"), event.error);
  if (event.type === "partial") $("#status").textContent = `${event.text}…`;
  if (event.type === "result") {
    showListening();
    show(event);
  }
}

function onStopped(isBroken) {
  stopListening = null;
  showListening();
  if (isBroken && $("#error").hidden) say($("#error"), "Listening stopped, as the server broke off.");
}

$("#speak").onclick = reporting($("#error"), async () => {
  if (stopListening) return stopListening();
  if (isOpening) return;
  isOpening = true; // `disabled` would drop the focus
  stopListening = await listen(take, onStopped).finally(() => (isOpening = false));
  showListening();
});
$("#ask").onsubmit = reporting($("#error"), () => {
  if (document.activeElement === $("#text")) $("#text").select();
  return send($("#text").value.trim());
});
showOutline((sample) => {
  $("#text").value = sample;
  $("#ask").requestSubmit();
  $("#ask").scrollIntoView({ block: "nearest" });
});
watch();
