from collections import defaultdict
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokereval as pe
from pokereval import solver
from pokereval.solver._reports.drawing import draw
from pokereval.solver._solution.node import chart_of

SVG = "{http://www.w3.org/2000/svg}"


def node_of(oop, board="3c 4d 8h 9s Jd", path="", locks=None, **options):
    spot = solver.Spot(oop, "QQ,T7s", board, 100, 1000, **{"bets": "50%", **options})
    return solver.solve(spot, locks=locks, iterations=5).node(path)


def hand_of(combo):
    low, high = (str(pe.Card(int(card))) for card in combo)
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")


@pytest.mark.slow
@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.sampled_from(["", "check, bet", "bet, raise"]))
def test_cells_agree_with_a_plain_sum_over_combos(seed, path):
    board = pe.random_hands(1, 5, seed=seed)[0].tolist()
    node = node_of(pe.Range.from_weights(np.random.default_rng(seed).random(1326)), board, path)
    members = defaultdict(list)
    for index, combo in enumerate(pe.COMBOS):
        if not set(combo.tolist()) & set(board):
            members[hand_of(combo)].append(index)
    reach, cells = node.reach(0), [cell for row in chart_of(node).rows for cell in row]
    assert len({cell.hand for cell in cells}) == 169
    for cell in cells:
        combos = members[cell.hand]
        assert cell.combos == len(combos)
        assert cell.reach * cell.combos == pytest.approx(reach[combos].sum(), abs=1e-5)
        if cell.reach:
            mix = np.average(node.strategy[:, combos], axis=1, weights=reach[combos])
            assert cell.mix == pytest.approx(mix, abs=1e-5)


def test_the_grid_reads_without_colour():
    locks = {"": {"AA": "bet 100", "AKs": {"check": 0.3, "bet 50": 0.7}, "AKo": "check"}}
    node = node_of("AA, AKs:0.5, AKo", "Js Jh Jd 4c 2d", locks=locks, bets="50%,100%")
    lines = node.grid().splitlines()
    assert [line[:11] for line in lines[3:7]] == ["AA    AKs* ", "B2    B1 70", "AKo   .    ", "X"]
    assert lines[9].split()[3] == "-"  # no pair of jacks is left
    assert lines[30].startswith("X   check")
    assert max(map(len, lines)) < 80


def test_a_notebook_gets_cells_split_by_action_and_filled_by_reach():
    locks = {"": "check", "check, bet": {"fold": 0.5, "call": 0.3, "raise": 0.2}}
    picture = ElementTree.fromstring(
        node_of("AA:0.25", path="check, bet", locks=locks)._repr_html_()
    )
    whole, *bands = (
        box
        for box in picture.iter(f"{SVG}rect")
        if box.findtext(f"{SVG}title") == "AA: 1.5 of 6 combos, fold 50%, call 30%, raise 170 20%"
    )
    side = float(whole.get("width"))
    assert [float(band.get("width")) / side for band in bands] == pytest.approx([0.2, 0.3, 0.5])
    assert {(float(band.get("y")) - float(whole.get("y"))) / side for band in bands} == {0.75}
    assert len({band.get("fill") for band in bands}) == 3
    assert "fold: 50.0%" in [label.text for label in picture.iter(f"{SVG}text")]


@pytest.mark.parametrize("sizes", [2, 3, 20])
def test_larger_bets_are_deeper_and_the_legend_fits(sizes):
    chart = chart_of(node_of("AA", bets=[f"{10 + size}c" for size in range(sizes)], raises=""))
    lightness = [sum(bytes.fromhex(action.colour[1:])) for action in chart.actions[1:]]
    assert lightness == sorted(set(lightness), reverse=True)
    drawing = draw(chart)
    for box in drawing.boxes:
        assert box.x + box.width <= drawing.width and box.y + box.height <= drawing.height


def test_a_short_deck_has_only_its_ranks():
    rows = chart_of(node_of("AA", "6c 7d 8h Ks Jd", ranking="short-deck")).rows
    assert ([len(row) for row in rows], rows[-1][-1].hand) == ([9] * 9, "66")


def test_a_decision_that_nothing_reaches_is_empty():
    node = node_of("AA", path="check, bet", locks={"": "bet"})
    assert "with 0 combos" in node.grid() and "AA" not in node.grid()
    assert "nan" not in node._repr_html_()


@pytest.mark.parametrize("show", ["value", "equity", "reach"])
@pytest.mark.parametrize("player", [0, 1])
def test_a_hand_s_figure_is_drawn_and_written(show, player):
    node = node_of("AA:0.5,22,T7s")
    by_combo = {"value": node.ev_by_combo, "equity": node.equity, "reach": node.reach}[show](player)
    hand, cards = [("AA", "As Ah"), ("QQ", "Qs Qh")][player]
    chart = chart_of(node, show, player)
    [cell] = [cell for row in chart.rows for cell in row if cell.hand == hand]
    assert cell.figure == pytest.approx(by_combo[pe.combo_index(cards)], abs=1e-3)
    figure = chart.paint(cell).figure
    assert float(figure.strip("%")) == pytest.approx(
        cell.figure * (1 if show == "value" else 100), abs=0.51
    )
    assert figure in node.grid(show, player).split()
    assert figure in [each.text for each in ElementTree.fromstring(node.svg(show, player)).iter()]


# In linear RGB, at full severity (Machado, Oliveira and Fernandes, 2009).
COLOUR_BLIND = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}


@pytest.mark.parametrize("sight", COLOUR_BLIND)
def test_the_colours_differ_without_red_and_green(sight):
    actions = chart_of(node_of("AA", path="check, bet", raises="2x,3x,all-in")).actions
    colours = np.array([list(bytes.fromhex(action.colour[1:])) for action in actions]) / 255
    seen = np.clip(colours**2.2 @ np.transpose(COLOUR_BLIND[sight]), 0, 1) ** (1 / 2.2)
    gaps = np.linalg.norm(seen[:, None] - seen, axis=2)
    assert len(actions) == 5 and gaps[np.triu_indices(5, 1)].min() > 0.2
