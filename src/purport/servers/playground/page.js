import { exampleLines } from "./example.js";

const MOST_CARDS = 30;
const MOST_RIVALS = 4;
const $ = (selector, within = document) => within.querySelector(selector);

let app = { intents: [], lists: {} };
let stopListening = null;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function alertIn(selector, message) {
  Object.assign($(selector), { textContent: message ?? "", hidden: !message });
}

// Shows what goes wrong in an action.
const reporting = (action) => async (event) => {
  event?.preventDefault();
  alertIn("#error", null);
  try {
    await action(event);
  } catch (error) {
    alertIn("#error", error.message);
  }
};

async function call(path, body) {
  const headers = { Authorization: `Bearer ${$("#token").value}` };
  const response = await fetch(path, body ? { method: "POST", headers, body } : { headers });
  const answer = await response.json();
  $("#login").hidden = response.status !== 401;
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

async function describe() {
  app = await call("v1/app");
  $("#name").textContent = app.name;
  alertIn("#fault", app.fault && `The last edit is not loaded.\n${app.fault}`);
}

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
  const rivals = result.nbest.slice(result.accepted ? 1 : 0).slice(0, MOST_RIVALS);
  section.hidden = !rivals.length;
  $("summary", section).textContent = result.accepted ? "Rivals" : "Closest readings";
  $("table", section).append(...rivals.map((rival) =>
    element("tr", "",
      element("td", "", percent(rival.confidence)),
      element("td", "", rival.text === result.text ? "" : rival.text, ...rival.commands.map(commandLine)))));
}

function fillMiss(section, result) {
  const [words, choice, lines, copy] = [".words", "select", "textarea", ".copy"].map((s) => $(s, section));
  choice.append(...app.intents.map((name) => new Option(name, name)), new Option("(reject it)", ""));
  choice.value = result.intent ?? result.nbest[0]?.intent ?? choice.value;
  words.value = result.transcript || result.text;
  words.oninput = choice.oninput = () => {
    lines.value = exampleLines(words.value, choice.value, app.lists);
    copy.textContent = "Copy";
  };
  words.oninput();
  copy.onclick = reporting(async () => {
    lines.select();
    // Only a secure page has the clipboard's own interface.
    await (navigator.clipboard?.writeText(lines.value) ?? document.execCommand("copy"));
    copy.textContent = "Copied";
  });
  section.open = !result.accepted && Boolean(words.value);
}

function show(result) {
  const card = $("#card").content.firstElementChild.cloneNode(true);
  card.classList.toggle("rejected", !result.accepted);
  $(".verdict", card).textContent = result.accepted ? "Accepted" : `Rejected: ${result.reason}`;
  $("meter", card).value = result.confidence;
  $(".confidence span", card).textContent = percent(result.confidence);
  $(".said", card).append(...(result.transcript ? [result.transcript] : highlighted(result)));
  $(".commands", card).append(...result.commands.map(commandLine));
  fillRivals($(".rivals", card), result);
  fillMiss($(".miss", card), result);
  for (const section of document.querySelectorAll("details")) section.open = false;
  $("#results").prepend(card);
  $("#results").children[MOST_CARDS]?.remove();
}

function showListening(isOn) {
  $("#speak").textContent = isOn ? "Stop" : "Speak";
  $("#speak").ariaPressed = String(isOn);
  $("#status").textContent = isOn ? "Listening…" : "";
}

function take(event) {
  if (event.error) alertIn("#error", event.error);
  if (event.type === "partial") $("#status").textContent = `${event.text}…`;
  if (event.type === "result") {
    showListening(Boolean(stopListening));
    show(event);
  }
}

async function connect(sampleRate) {
  const url = new URL("v1/stream", location.href.replace(/^http/, "ws"));
  url.search = new URLSearchParams({ sample_rate: sampleRate, token: $("#token").value });
  const socket = new WebSocket(url);
  socket.onmessage = (message) => take(JSON.parse(message.data));
  await new Promise((resolve, reject) => {
    socket.onopen = resolve;
    socket.onerror = () => reject(new Error("The server is busy or has stopped. Try again."));
  });
  socket.send(JSON.stringify({ transcript: true }));
  return socket;
}

async function listen() {
  if (!navigator.mediaDevices) {
    throw new Error("Browsers give the microphone only to pages on localhost or HTTPS.");
  }
  const raw = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: raw });
  const context = new AudioContext();
  const release = () => {
    microphone.getTracks().forEach((track) => track.stop());
    context.close();
    stopListening = null;
    showListening(false);
  };
  try {
    await context.audioWorklet.addModule("playground/capture.js");
    const socket = await connect(context.sampleRate);
    const mono = { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" };
    const capture = new AudioWorkletNode(context, "capture", mono);
    capture.port.onmessage = (message) => socket.send(message.data);
    context.createMediaStreamSource(microphone).connect(capture);
    socket.onclose = release;
    stopListening = () => {
      capture.port.onmessage = socket.onclose = null;
      socket.send(JSON.stringify({ eof: true }));
      release();
    };
    showListening(true);
  } catch (error) {
    release();
    throw error;
  }
}

$("#speak").onclick = reporting(async () => {
  if (stopListening) return stopListening();
  $("#speak").disabled = true;
  await describe().then(listen).finally(() => ($("#speak").disabled = false));
});
$("#ask").onsubmit = reporting(async () => {
  const text = $("#text").value.trim();
  if (!text) return;
  await describe();
  show(await call("v1/parse", JSON.stringify({ text })));
  $("#text").select();
});
$("#login").onsubmit = window.onfocus = reporting(describe);
reporting(describe)();
