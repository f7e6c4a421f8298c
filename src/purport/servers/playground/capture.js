// Runs on the audio thread, and hands over the microphone's samples as 16-bit chunks.
registerProcessor("capture", class extends AudioWorkletProcessor {
  chunk = new Int16Array(4096);
  filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.chunk[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled === this.chunk.length) {
        this.port.postMessage(this.chunk.slice().buffer);
        this.filled = 0;
      }
    }
    return true;
  }
});
