// Takes typed and spoken commands, and shows each result with the means to mend it.

import { Builder } from "./builder.js";
import { card, replyCard } from "./card.js";
import { $, reporting, say } from "./dom.js";
import { listen } from "./microphone.js";
import { showOutline } from "./outline.js";
import { call, changes, outline, watch } from "./server.js";

const MOST_CARDS = 30;

let microphone = null;
let isOpening = false;
let state = null; // of the dialogue, as the last reply gave it

// `isMiss` opens the means to mend it.
function show(made, result, isMiss) {
  const isInUse = (old) => old.contains(document.activeElement);
  for (const [place, old] of [...$("#results").children].entries()) {
    if (isInUse(old)) continue;
    if (place >= MOST_CARDS - 1) old.remove();
    old.querySelectorAll("details").forEach((section) => (section.open = false));
  }
  if (outline?.takes_examples) {
    const { root } = new Builder(result);
    root.open = isMiss && Boolean(result.transcript || result.text);
    made.append(root);
  }
  $("#results").prepend(made);
}

const showResult = (result) => show(card(result), result, !result.accepted);

function showReply(reply) {
  state = reply.state;
  show(replyCard(reply), reply.result, reply.act === "unclear" && !reply.expects);
}

// Spoken turns go on from typed ones.
const tellMicrophone = () => microphone?.set({ dialogue: $("#converse").checked, state });

async function send(text) {
  if (!text) return;
  if (!$("#converse").checked) return showResult(await call("parse", { text }));
  showReply(await call("dialogue/parse", { text, state }));
  tellMicrophone();
}

function showListening() {
  $("#speak").textContent = microphone ? "Stop" : "Speak";
  $("#speak").classList.toggle("on", Boolean(microphone));
  $("#status").textContent = microphone ? "Listening…" : "";
}

function take(event) {
  if (event.error) say($("#error"), event.error);
  if (event.type === "partial") $("#status").textContent = `${event.text}…`;
  if (event.type === "result") showResult(event);
  if (event.type === "reply") showReply(event);
  if (["result", "reply"].includes(event.type)) showListening();
}

function onStopped(isBroken) {
  microphone = null;
  showListening();
  if (isBroken && $("#error").hidden) say($("#error"), "Listening stopped, as the server broke off.");
}

$("#speak").onclick = reporting($("#error"), async () => {
  if (microphone) return microphone.stop();
  if (isOpening) return;
  isOpening = true; // `disabled` would drop the focus
  microphone = await listen(take, onStopped).finally(() => (isOpening = false));
  tellMicrophone();
  showListening();
});
$("#ask").onsubmit = reporting($("#error"), () => {
  if (document.activeElement === $("#text")) $("#text").select();
  return send($("#text").value.trim());
});
$("#converse").onchange = () => {
  state = null;
  tellMicrophone();
};
changes.addEventListener("change", () => {
  $("#converse").defaultChecked = outline.asks; // until the user has chosen
  tellMicrophone();
});
showOutline((sample) => {
  $("#text").value = sample;
  $("#ask").requestSubmit();
  $("#ask").scrollIntoView({ block: "nearest" });
});
watch();
