"""A bidirectional LSTM (Hochreiter and Schmidhuber 1997) with its gradients.

Values are (time, sentence, width). Weights have the two directions on their first axis, and the
gates in the order input, forget, output, candidate.
"""

import numpy as np

from purport.understanding.statistics.minilm import Array


class Pass:
    """One run over sentences of the same length."""

    def __init__(self, x: Array, inward: Array, recurrent: Array, bias: Array) -> None:
        length, count, _ = x.shape
        width = recurrent.shape[1]
        self._inward, self._recurrent = inward, recurrent
        self._x = np.stack([x, x[::-1]]).reshape(2, length * count, -1)
        driven = (self._x @ inward + bias).reshape(2, length, count, 4, width)
        # Each gate of each step lies in one piece, which numpy works through much faster.
        self._gates = np.ascontiguousarray(driven.transpose(1, 3, 0, 2, 4))
        self._cells = np.zeros((length + 1, 2, count, width), x.dtype)
        self._states = np.zeros_like(self._cells)
        by_gate = recurrent.reshape(2, width, 4, width).transpose(2, 0, 1, 3)
        for time, gates in enumerate(self._gates):
            gates += self._states[time] @ by_gate
            np.tanh(gates, out=gates)
            gates[:3] += 1  # (1 + tanh) / 2 is a logistic curve
            gates[:3] /= 2
            self._cells[time + 1] = gates[1] * self._cells[time] + gates[0] * gates[3]
            self._states[time + 1] = gates[2] * np.tanh(self._cells[time + 1])
        self.output = np.concatenate([self._states[1:, 0], self._states[:0:-1, 1]], axis=2)

    def gradients(self, of_output: Array) -> tuple[Array, Array, Array, Array]:
        """For `x`, `inward`, `recurrent` and `bias`."""
        length, count, _ = of_output.shape
        onward, back = np.split(of_output, 2, axis=2)
        of_states = np.stack([onward, back[::-1]], axis=1)
        gates, squashed = self._gates, np.tanh(self._cells[1:])
        slopes = 2 * gates * (1 - gates)
        slopes[:, 0] *= gates[:, 3]
        slopes[:, 1] *= self._cells[:-1]
        slopes[:, 2] *= squashed
        slopes[:, 3] = (1 - gates[:, 3] ** 2) * gates[:, 0]
        through = gates[:, 2] * (1 - squashed**2)
        of_gates = np.empty((2, length, count, 4, onward.shape[2]), gates.dtype)
        of_cell, carried = np.zeros_like(of_states[:1].repeat(2, axis=0))
        backwards = np.ascontiguousarray(self._recurrent.mT)
        for time in reversed(range(length)):
            of_state = of_states[time] + carried
            of_cell += of_state * through[time]
            step = slopes[time] * of_cell
            step[2] = slopes[time, 2] * of_state
            of_gates[:, time] = step.transpose(1, 2, 0, 3)
            carried = of_gates[:, time].reshape(2, count, -1) @ backwards
            of_cell *= gates[time, 1]
        flat = of_gates.reshape(2, length * count, -1)
        states = self._states[:-1].swapaxes(0, 1).reshape(2, length * count, -1)
        of_x = (flat @ self._inward.mT).reshape(2, length, count, -1)
        of_bias = flat.sum(axis=1, keepdims=True)
        return of_x[0] + of_x[1, ::-1], self._x.mT @ flat, states.mT @ flat, of_bias
