"""The card's three figures, from linear pictures of the shape (picture, RGB, y, x)."""
from __future__ import annotations

import numpy as np

import truth
from flip import flip, mix

PEAK_SHARE = 0.005


def agx(linear: np.ndarray) -> np.ndarray:
    inset = np.array([[0.842479, 0.0784336, 0.0792237], [0.0423282, 0.878469, 0.0791661],
                      [0.0423757, 0.0784336, 0.879143]])
    x = ((np.log2(np.maximum(mix(inset, linear), 1e-10)) + 12.47393) / 16.5).clip(0, 1)
    return mix(np.linalg.inv(inset), np.polyval([15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232], x)).clip(0, 1)


def peak(pictures: np.ndarray) -> float:
    """How far the brightest pixels stand above the mean, in just noticeable differences."""
    intensity = np.sort(truth.itp(pictures)[0].reshape(len(pictures), -1))
    return float(intensity[:, -int(np.ceil(PEAK_SHARE * intensity.shape[1])):].mean() - intensity.mean())


def figures(pictures: np.ndarray, wanted: np.ndarray) -> tuple[float, float, float]:
    """peak_kept_pct, grain_error_pct and flip_error."""
    return (100 * (1 + peak(pictures)) / (1 + peak(wanted)), truth.errors(pictures, wanted)[0],
            float(flip(agx(pictures), agx(wanted)).mean()))
