// Calls the server, and keeps track of whether it answers and of which app it runs.

import { $, say } from "./dom.js";

const POLL_MS = 1000;
const GONE = "The server does not answer. Start it again; this page will reconnect by itself.";

// What can be said. `changes` tells when it is replaced.
export let outline = null;
export const changes = new EventTarget();
export let token = "";
let revision = null;

class ServerError extends Error {
  constructor(message, status) {
    super(message[0].toUpperCase() + message.slice(1));
    this.status = status;
  }
}

export async function call(path, content) {
  // No token has other characters, and a header could not hold them.
  const headers = { Authorization: `Bearer ${token.replace(/[^!-~]/g, " ")}` };
  const request = content ? { method: "POST", headers, body: JSON.stringify(content) } : { headers };
  const response = await fetch(`v1/${path}`, request).catch(() => {
    throw new ServerError(GONE);
  });
  if (response.ok) return response.json();
  if (response.status === 401) {
    throw new ServerError(token ? "That token is wrong." : "This server needs its token.", 401);
  }
  const answer = await response.json().catch(() => null);
  throw new ServerError(answer?.error?.message ?? `The server failed (${response.status}). See its log.`);
}

async function look() {
  try {
    const state = await call("playground/state");
    say($("#fault"), state.fault && `The last edit is not loaded, so the app before it runs.\n${state.fault}`);
    $("#reload").classList.toggle("loading", state.loading);
    if (state.revision !== revision) {
      outline = await call("playground/outline");
      if (revision) say($("#reload"), `Reloaded at ${new Date().toLocaleTimeString()}`);
      revision = state.revision;
      changes.dispatchEvent(new Event("change"));
    }
    if ($("#login").contains(document.activeElement)) $("#text").focus();
    $("#login").hidden = true;
    say($("#link"), null);
  } catch (error) {
    say($("#link"), error.message);
    if (error.status === 401 && $("#login").hidden) {
      $("#login").hidden = false;
      $("#token").focus();
    }
  }
}

export async function watch() {
  $("#login").onsubmit = (event) => {
    event.preventDefault();
    token = $("#token").value.trim();
    look();
  };
  for (;;) {
    await look();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
