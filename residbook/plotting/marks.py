"""A panel's points, lines and residuals as shapes inside its frame."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from residbook.plotting.panel import CURVE_STEPS, Floats, Gaps, Panel, Series, Trace
from residbook.plotting.shapes import Box, Pen, Strokes, corners

LINE_PENS = [
    Pen("line", 2.2),
    Pen("line-2", 2.2, (8, 5)),
    Pen("line-3", 2.4, (1, 4.5)),
    Pen("ink", 1.8, (11, 5, 1, 5)),
    Pen("highlight", 2, (3, 5)),
]
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.8
_TRIANGLE = np.array([(0, -1.2), (1.1, 0.7), (-1.1, 0.7)])
_DIAMOND = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * 1.15
MARKERS = [
    (np.zeros((1, 2)), Pen("point", 0)),
    (_SQUARE, Pen("line-2", 1.2, fill="paper")),
    (_TRIANGLE, Pen("line-3", 0.5, fill="line-3")),
    (_DIAMOND, Pen("ink", 1.2, fill="paper")),
    (_SQUARE, Pen("highlight", 0.5, fill="highlight")),
    (-_TRIANGLE, Pen("residual", 1.2, fill="paper")),
]
SHADE = Pen("muted", 0, fill="muted", fill_opacity=0.13)
BAND = Pen("line-2", 1.5, (6, 5))
RING_RADIUS = 9
FEW_POINTS = 60
MANY_MARKS = 20
"""With more squares or rings than this, each is fainter."""
CROWD = 1000
"""With more points than this, those that would hide each other are drawn once."""
MOST_VERTICES = 8000


@dataclass(frozen=True)
class Frame:
    """Where a panel's axes lie on the sheet."""

    box: Box
    x_limits: tuple[float, float]
    y_limits: tuple[float, float]
    share: float
    """Its part of the bytes that one figure may take."""

    def at(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Places on the sheet, with x and y along the last axis."""
        (left, right), (low, high) = self.x_limits, self.y_limits
        across = self.box.left + (np.asarray(x) - left) / (right - left) * self.box.width
        down = self.box.bottom - (np.asarray(y) - low) / (high - low) * self.box.height
        return np.stack(np.broadcast_arrays(across, down), axis=-1)


def point_radius(panel: Panel) -> float:
    count = sum(len(series.x) for series in panel.series)
    return 4.2 if count <= 20 else 3.4 if count <= FEW_POINTS else 2.6 if count <= CROWD else 1.7


def shading(panel: Panel, frame: Frame) -> Iterator[Strokes]:
    if panel.observed:
        box, (first, last) = frame.box, panel.observed
        start, end = frame.at([first, last], 0)[:, 0]
        sides = [box._replace(right=start)] if panel.x.low < first else []
        sides += [box._replace(left=end)] if panel.x.high > last else []
        yield Strokes("beyond", [corners(side) for side in sides], SHADE)


def marks(panel: Panel, frame: Frame) -> Iterator[Strokes]:
    """From the back to the front."""
    box, radius = frame.box, point_radius(panel)
    if panel.squares:
        # Many layers of the usual tint would be a blot.
        thin = min(1.0, MANY_MARKS / len(panel.squares.x))
        pen = Pen("residual", max(0.25, thin), fill="residual", fill_opacity=0.16 * thin**0.8)
        yield from (Strokes("squares", [one], pen) for one in _squares(panel.squares, frame))
    if panel.bars:
        cuts, counts = panel.bars
        feet, tops = frame.at(cuts[:-1], 0), frame.at(cuts[1:], counts)
        bars = [corners(Box(*foot, *top)) for foot, top in zip(feet, tops, strict=True)]
        yield Strokes("bars", bars, Pen("residual", 1.2, fill="residual", fill_opacity=0.25))
    if panel.spans:
        ends = [frame.at(panel.spans.x, end) for end in (panel.spans.start, panel.spans.end)]
        yield Strokes("spans", np.stack(ends, axis=1), LINE_PENS[0])
    if panel.segments:
        x, start, end = panel.segments
        lines = np.stack([frame.at(x, start), frame.at(x, end)], axis=1)
        pen = Pen("residual", 1.8 if len(x) <= FEW_POINTS else 0.8)
        kept = _thinned(lines[:, 1], CROWD * frame.share)[0] if len(x) > CROWD else slice(None)
        yield Strokes("residuals", lines[kept], pen)
    for x_value, y_value in panel.guides:
        across, down = frame.at(x_value, y_value)
        route = [(across, box.bottom), (across, down), (box.left, down)]
        yield Strokes("guides", [route], Pen("muted", 1.2, (3, 4)))
    models = [Strokes("model", [_course(t, frame)], LINE_PENS[t.dash]) for t in panel.traces]
    if panel.zero_line:
        models.append(Strokes("zero", [frame.at(frame.x_limits, 0)], LINE_PENS[0]))
    if panel.band:
        edges = [frame.at(frame.x_limits, sign * panel.band[0]) for sign in (1, -1)]
        models.append(Strokes("band", edges, BAND))
    share = int(MOST_VERTICES * frame.share) // max(1, len(panel.series))
    points = [shape for one in panel.series for shape in _points(one, frame, radius, share)]
    if models and FEW_POINTS < sum(len(series.x) for series in panel.series) <= CROWD:
        points = [replace(one, pen=replace(one.pen, opacity=0.6)) for one in points]
    if radius <= 3:
        models = [replace(one, pen=replace(one.pen, width=1.4 * one.pen.width)) for one in models]
    # A few points read best on top of the line; a crowd would bury it.
    yield from models + points if radius > 3 else points + models
    if panel.rings:
        yield ring(frame.at(*np.transpose(panel.rings)))
    if panel.marks:
        centres = frame.at([m.x for m in panel.marks], [m.y for m in panel.marks])
        yield Strokes("marks", centres[:, None] + 5.5 * _DIAMOND, Pen("ink", 2, fill="paper"))


def markers(role: str, centres: Floats, marker: int, radius: float) -> Strokes:
    outline, pen = MARKERS[marker]
    pen = replace(pen, width=pen.width or 2 * radius)
    return Strokes(role, centres[:, None] + radius * outline, pen)


def stars(centres: Floats, radius: float) -> Strokes:
    """Behind each point that stands for several. A ring would pass for a highlight."""
    turn, reach = np.arange(10) * np.pi / 5, radius * np.tile([2.4, 1.05], 5)
    outline = np.stack([reach * np.sin(turn), -reach * np.cos(turn)], axis=-1)
    return Strokes("repeats", centres[:, None] + outline, Pen("point", 0.5, fill="point"))


def ring(centres: Floats) -> Strokes:
    turn = np.linspace(0, 2 * np.pi, 25)
    sizes = [(RING_RADIUS, 2.0), (6, 1.0), (4, 0.6)]
    radius, width = sizes[(len(centres) > MANY_MARKS) + (len(centres) > FEW_POINTS)]
    circle = radius * np.stack([np.cos(turn), np.sin(turn)], axis=-1)
    return Strokes("rings", centres[:, None] + circle, Pen("highlight", width))


def repeats(series: Series) -> Floats:
    """The (x, y) pairs that a small series has more than once."""
    if len(series.x) > FEW_POINTS:
        return np.empty((0, 2))
    pairs, counts = np.unique(series.x + 1j * series.y, return_counts=True)
    return np.stack([pairs.real, pairs.imag], axis=-1)[counts > 1]


def _points(series: Series, frame: Frame, radius: float, vertices: int) -> Iterator[Strokes]:
    centres = frame.at(series.x, series.y)
    if len(centres) > CROWD:
        kept, counts = _thinned(centres, vertices // len(MARKERS[series.marker][0]))
        # Darker where more rows lie, but a lone point stays plain to see.
        depths = np.ceil(4 * np.log(counts) / np.log(max(counts.max(), 2)))
        for depth in np.unique(depths):
            shape = markers("points", centres[kept[depths == depth]], series.marker, radius)
            yield replace(shape, pen=replace(shape.pen, opacity=0.5 + depth / 8))
        return
    if len(twice := repeats(series)):
        yield stars(frame.at(*twice.T), radius)
    yield markers("points", centres, series.marker, radius)


def _thinned(centres: Floats, most: float) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """One row from each occupied cell of a fine grid, and how many rows it stands for."""
    cell = 1.5
    while True:
        across, up = np.floor(centres / cell).astype(np.intp).T
        _, kept, counts = np.unique((across << 16) + up, return_index=True, return_counts=True)
        if len(kept) <= most:
            return kept, counts
        cell *= 1.25


def _course(trace: Trace, frame: Frame) -> Floats:
    """The model's path, carried on past the data until it meets the frame."""
    x, y = trace.course()
    if not trace.stops:
        before = _run_on(trace, frame, x[0], frame.x_limits[0])[:, ::-1]
        after = _run_on(trace, frame, x[-1], frame.x_limits[1])
        x, y = np.hstack([before, [x, y], after])
    path = frame.at(x, y)
    return path[[0, -1]] if trace.model.form == "linear" else path


def _run_on(trace: Trace, frame: Frame, start: float, edge: float) -> Floats:
    x = np.linspace(start, edge, CURVE_STEPS // 4)[1:]
    if trace.model.form in ("power", "logarithmic"):
        x = x[x > 0]
    y = trace.heights(x) if len(x) else x
    inside = np.logical_and.accumulate((frame.y_limits[0] <= y) & (y <= frame.y_limits[1]))
    return np.array([x[inside], y[inside]])


def _squares(gaps: Gaps, frame: Frame) -> Iterator[list[tuple[float, float]]]:
    """Each stands on its residual, on the side away from the line if there is room."""
    starts, ends = frame.at(gaps.x, gaps.start), frame.at(gaps.x, gaps.end)
    rising = gaps.start[gaps.x.argmax()] > gaps.start[gaps.x.argmin()]
    for (across, start), (_, end) in zip(starts.tolist(), ends.tolist(), strict=True):
        side = end - start if rising else start - end
        if not frame.box.left <= across + side <= frame.box.right:
            side = -side
        if side:
            yield corners(Box(across, start, across + side, end))
