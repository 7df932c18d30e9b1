from types import SimpleNamespace

import numpy as np
import pytest
from rich.cells import cell_len
from rich.console import Console

from tui.charts import Curve, HeatMap, bar


def drawn(renderable, width):
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(renderable)
    return captured.get().splitlines()


def heat_map(table, labels):
    topics = list(range(table.shape[1]))
    return HeatMap(SimpleNamespace(labels=labels, topics=topics, table=table))


def test_bars_keep_their_width():
    assert [bar(part, 4) for part in (0, 1e-9, 0.375, 1, 7)] == [
        "    ", "▏   ", "█▌  ", "████", "████",
    ]  # fmt: skip


@pytest.mark.parametrize("width", [30, 80, 200])
def test_a_curve_marks_its_peak_over_its_tick(width):
    lines = drawn(Curve([2, 4, 8, 16, 32], [0.1, 0.2, 0.9, 0.3, 0.2], {8: "chosen"}, 6), width)
    assert len(lines) == 6 + 3
    assert lines[0].startswith("0.900") and lines[5].startswith("0.100")
    assert lines[0].index("●") == lines[-2].index("8") == lines[-1].index("chosen") + 3


@pytest.mark.parametrize("ys", [[0.5], [0.5, 0.5]])
def test_a_flat_curve_is_drawn(ys):
    assert "●" in drawn(Curve([1, 2][: len(ys)], ys, {1: "knee", 99: "absent"}), 40)[0]


def test_a_small_heat_map_gives_counts_in_columns():
    lines = drawn(heat_map(np.array([[12, 0], [3, 140]]), ["[/bold]\x1b", "体育"]), 80)
    assert [line.split() for line in lines[:3]] == [
        ["1", "2"], ["[/bold]␛", "12", "·"], ["体育", "3", "140"],
    ]  # fmt: skip
    assert len({cell_len(line) for line in lines[:3]}) == 1


def test_a_wide_heat_map_is_shaded_and_continued_so_that_no_topic_is_lost():
    lines = drawn(heat_map(np.eye(100, dtype=int) * 9, [f"label {n}" for n in range(100)]), 80)
    rows = [line for line in lines if line.startswith("label")]
    assert len(rows) == 100
    assert all(row.count("█") == 1 for row in rows)
