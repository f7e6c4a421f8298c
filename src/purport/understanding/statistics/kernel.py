"""Kernel ridge regression on landmarks (Williams and Seeger 2001), one output for each class.

Far from every example all outputs fall to zero, where a softmax would still pick a class.
"""

from collections.abc import Sequence

import numpy as np

from purport.understanding.statistics.minilm import Array

_SHARPNESS = 3.0
_RIDGE = 0.1
_LANDMARKS = 2100
_LANDMARKS_EACH = 100
_ROWS_AT_ONCE = 2048


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def nearness(cosines: Array) -> Array:
    near: Array = np.exp(_SHARPNESS * (cosines - 1))
    return near


def choose_landmarks(classes: Sequence[Array]) -> list[Array]:
    """For each class its points, or where there are too many, the means of like ones."""
    sizes = [len(points) for points in classes]
    most = next(
        (n for n in range(_LANDMARKS_EACH, 0, -1) if np.minimum(sizes, n).sum() <= _LANDMARKS), 1
    )
    return [_means(points, most).astype(np.float16) for points in classes]


def regress(classes: Sequence[Array], landmarks: Array) -> Array:
    """The weights that turn `nearness` to the landmarks into a score for each class."""
    points = np.vstack(classes)
    numbers = np.repeat(range(len(classes)), [len(own) for own in classes])
    landmarks = landmarks.astype(np.float32)
    normal = _RIDGE * nearness(landmarks @ landmarks.T) + 1e-4 * np.eye(len(landmarks))
    sums = np.zeros((len(landmarks), len(classes)))
    for start in range(0, len(points), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        near = nearness(points[rows] @ landmarks.T).astype(np.float64)
        normal += near.T @ near
        sums += near.T @ np.equal.outer(numbers[rows], range(len(classes))).astype(np.float64)
    return np.linalg.solve(normal, sums).astype(np.float32)


def _means(points: Array, count: int) -> Array:
    """Three rounds of spherical k-means, when there are more points than `count`."""
    if len(points) <= count:
        return points
    means: Array = points[np.linspace(0, len(points) - 1, count).astype(int)]
    for _ in range(3):
        members = np.equal.outer(range(count), (points @ means.T).argmax(axis=1))
        means = unit(members.astype(np.float32) @ points + 1e-3 * means)
    return means
