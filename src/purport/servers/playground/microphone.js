// Streams the microphone to the server.

import { call, token } from "./server.js";

const FAULTS = {
  NotAllowedError: "The microphone is blocked. Allow it for this page, beside the browser's address bar.",
  NotFoundError: "No microphone was found. Plug one in, or type.",
  NotReadableError: "The microphone cannot be opened. Another program may be using it.",
};

async function open() {
  if (!navigator.mediaDevices) {
    throw new Error("Browsers give the microphone only to pages on localhost or HTTPS.");
  }
  const raw = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  return navigator.mediaDevices.getUserMedia({ audio: raw }).catch((error) => {
    throw new Error(FAULTS[error.name] ?? `The microphone failed: ${error.message}`);
  });
}

async function connect(sampleRate) {
  await call("playground/state"); // a socket does not say why it was refused
  const url = new URL("v1/stream", location.href.replace(/^http/, "ws"));
  url.search = new URLSearchParams({ sample_rate: sampleRate, token });
  const socket = new WebSocket(url);
  await new Promise((resolve, reject) => {
    socket.onopen = resolve;
    socket.onerror = () => reject(new Error("The server is busy. Try again shortly."));
  });
  return socket;
}

// Gives the means to set its options and to stop it. `onEnd` is told whether the server broke off.
export async function listen(onEvent, onEnd) {
  const microphone = await open();
  const context = new AudioContext();
  const release = () => {
    microphone.getTracks().forEach((track) => track.stop());
    context.close();
  };
  try {
    await context.audioWorklet.addModule("playground/capture.js");
    const socket = await connect(context.sampleRate);
    const mono = { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" };
    const capture = new AudioWorkletNode(context, "capture", mono);
    const end = (isBroken) => {
      capture.port.onmessage = socket.onclose = null;
      release();
      onEnd(isBroken);
    };
    socket.onmessage = (message) => onEvent(JSON.parse(message.data));
    socket.onclose = () => end(true);
    capture.port.onmessage = (message) => socket.send(message.data);
    context.createMediaStreamSource(microphone).connect(capture);
    return {
      set: (options) => socket.send(JSON.stringify({ transcript: true, ...options })),
      stop() {
        end(false);
        socket.send(JSON.stringify({ eof: true }));
      },
    };
  } catch (error) {
    release();
    throw error;
  }
}
