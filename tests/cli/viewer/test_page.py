"""Uses the page in a real browser, and holds what it shows to the library's figures."""

import os
import shutil
from itertools import chain

import numpy as np
import pytest

import pokereval as pe
from pokereval import games, solver
from pokereval.solver._solution.node import chart_of
from tests.viewer import CHROMIUM, LAPTOP, PHONE, browsing, serving, settle, visit

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with browsing() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """It must log no fault, and ask for nothing but loopback."""
    context = browser.new_context(
        viewport=LAPTOP, permissions=["clipboard-read", "clipboard-write"]
    )
    page, faults = context.new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda each: each.url.startswith("http://127.0.0.1:") or faults.append(each))
    yield page
    context.close()
    assert not faults


@pytest.fixture(scope="module")
def solution(saved):
    return solver.load(saved)


def click(page, selector):
    page.click(selector)
    settle(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def numbers(page, selector):
    texts = page.locator(selector).all_inner_texts()
    return [
        float(text.replace("< 0.1", "0").split()[0].replace(",", "").rstrip("%")) for text in texts
    ]


def near(figures, within=0.051):
    return pytest.approx(list(figures), abs=within)


def state(page):
    return page.evaluate("Object.fromEntries(new URLSearchParams(location.hash.slice(1)))")


def range_equity(node):
    return pe.equity([node.range(0), node.range(1)], node.board).equity


def test_a_line_to_the_river_shows_the_library_s_figures(page, address, solution):
    visit(page, address)
    node = solution.node()
    for step in ["check", "bet 100", "call", "9s", "check", "bet 200", "call", "2d", "check"]:
        click(page, f'[data-key="{"take" if node.actions else "pick"} {step}"]')
        node = node.child(step)
        assert state(page)["path"] == node.path
        assert numbers(page, ".take b") == near(100 * node.frequencies[::-1])
        for seat, name in enumerate(["OOP", "IP"]):
            *shown, realised = numbers(page, f"[data-player={name}] dd")
            assert shown == near(
                [node.reach(seat).sum(), 100 * range_equity(node)[seat], node.ev(seat)]
            )
            assert [realised] == near([100 * node.eqr(seat)], 0.51)
    assert page.locator("#next .card").all_inner_texts()[-1].startswith("2♦")

    click(page, "[data-player=IP] [data-hand=AKs]")
    combos = page.locator("[data-combo]").evaluate_all("all => all.map(each => each.dataset.combo)")
    assert combos == ["Ah Kh", "Ad Kd", "Ac Kc"]
    for cards in combos:
        figures = np.reshape(numbers(page, f'[data-combo="{cards}"] td'), (-1, 2))[::-1]
        assert list(figures[:, 0]) == near(100 * node.strategy[:, pe.combo_index(cards)], 0.51)
        assert list(figures[:, 1]) == near(node.values[:, pe.combo_index(cards)])


@pytest.mark.parametrize("show", ["value", "equity", "reach"])
def test_the_grids_show_each_hand_s_figure(page, address, solution, show):
    visit(page, address, path="check, bet")
    click(page, f'[data-key="show {show}"]')
    node = solution.node("check, bet")
    for seat, name, hand in [(0, "OOP", "76s"), (1, "IP", "AKo")]:
        reach = node.reach(seat) * pe.Range(hand).weights
        by_combo = node.ev_by_combo(seat) if show == "value" else 100 * node.equity(seat)
        mean = np.average(np.nan_to_num(by_combo), weights=reach)
        mean = 100 * reach[reach > 0].mean() if show == "reach" else mean
        assert numbers(page, f"[data-player={name}] [data-hand='{hand}'] b") == near([mean], 0.51)


def test_the_page_paints_the_notebook_s_chart(page, address, solution):
    visit(page, address, path="check")
    chart = chart_of(solution.node("check"))
    styles = page.locator("[data-player=IP] .cell").evaluate_all(
        "all => all.map(each => [each.title, each.querySelector('i').style.background])"
    )
    for (tip, background), cell in zip(styles, chain(*chart.rows), strict=True):
        paint = chart.paint(cell)
        assert tip == paint.tip
        assert all(f"rgb{tuple(bytes.fromhex(each[1:]))}" in background for *_, each in paint.bands)


def test_a_class_filters_the_grid_and_the_range_that_is_copied(page, address, solution):
    visit(page, address)
    rows = [row for row in solution.node().by_class() if row["kind"] == "made"]
    assert numbers(page, "[data-table=made] [data-column=ev]") == near(row["ev"] for row in rows)
    click(page, '[data-key="made top pair"]')
    assert page.locator("[data-player=OOP] .cell:not(.absent)").all_inner_texts() == ["KQs", "K9s"]
    [row] = [row for row in rows if row["class"] == "top pair"]
    assert numbers(page, ".take b") == near([100 * row["bet 100"], 100 * row["check"]])

    press(page, "Escape")
    click(page, '[data-key="only check"]')
    page.click('[data-key="copy OOP"]')
    page.wait_for_selector("#toast:has-text('Copied')")
    copied = pe.Range(page.evaluate("navigator.clipboard.readText()"))
    assert copied.weights == pytest.approx(solution.node("check").reach(0), abs=0.001)


def test_the_report_by_card_and_the_curves(page, address, solution):
    visit(page, address, path="check, check", tab="cards")
    page.wait_for_selector("[data-table=cards]")
    rows = solution.runouts("check, check")
    assert numbers(page, "[data-column=check]") == near(100 * row["check"] for row in rows)
    page.click("[data-table=cards] th:has-text('Value') button")
    best = sorted(rows, key=lambda row: -row["ev_oop"])
    assert numbers(page, "[data-column=ev_oop]") == near(row["ev_oop"] for row in best)
    click(page, "[data-table=cards] tbody tr")
    assert state(page)["path"] == f"check, check, {best[0]['card']}"

    click(page, '[data-key="tab equity"]')
    assert page.locator(".curve").count() == 2
    box = page.locator("#report svg").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + 50)
    node = solution.node(state(page)["path"])
    strongest = [
        float(text.split()[-1][:-1]) for text in page.locator(".legend > span").all_inner_texts()
    ]
    assert strongest == near(100 * np.nanmax(node.equity(seat)) for seat in (0, 1))


def test_the_keys_and_the_browser_go_back_and_forward(page, address):
    visit(page, address)
    page.keyboard.type("1229s1v")  # faster than the answers come
    page.wait_for_selector('[data-key="show value"][aria-pressed=true]')
    assert state(page) == {"path": "check, bet 100, call, 9s, check", "show": "value"}
    press(page, "Home", "ArrowRight", "ArrowRight", "ArrowRight")
    assert page.locator("#line .later").count() == 2
    press(page, "a", "h", "ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown")
    assert (state(page)["path"], state(page)["hand"]) == ("check, bet 100, call, Ah, check", "AKo")

    press(page, "l")
    page.wait_for_selector("#toast:has-text('Copied')")
    link, shown = page.evaluate("navigator.clipboard.readText()"), page.inner_text("#node")
    page.go_back()
    page.wait_for_selector("#next h2:has-text('OOP to act')")
    page.goto("about:blank")
    page.goto(link)
    settle(page)
    assert page.inner_text("#node") == shown


def test_progress_is_shown_while_a_part_is_solved(page, address):
    visit(page, address, path="check, check, 4c, check, check")
    page.evaluate(
        """() => new MutationObserver(() => {
            window.told ||= document.querySelector("#status progress[max]") !== null;
        }).observe(document.getElementById("status"), { childList: true })"""
    )
    click(page, '[data-key="pick 4d"]')
    assert page.evaluate("window.told") and page.is_hidden("#status")


def test_a_double_click_on_a_card_takes_no_action(page, address):
    visit(page, address, path="check, check")
    page.dblclick('[data-key="pick As"]', delay=120)
    settle(page)
    assert state(page)["path"] == "check, check, As"


def test_names_stay_text(page, address, saved):
    visit(page, address, path="<img>", hand="<i>")
    assert "'<img>' is not one of the actions" in page.inner_text("#error")
    click(page, "#error button")
    assert (page.inner_text("h1"), page.inner_text("#combos h2")) == (saved.name, "<i>")


def test_a_folder_s_table_sorts_and_opens_a_flop(page, folder, tmp_path):
    path, rows = folder
    with serving(shutil.copytree(path, tmp_path / "study")) as address:
        visit(page, address)
        click(page, '[data-key="decision check"]')
        page.click("th:has-text('Bet 100') button")
        rows = sorted(rows, key=lambda row: -row["check: bet 100"])
        shown = numbers(page, 'tbody [data-column="bet 100"]')
        assert shown == near(100 * row["check: bet 100"] for row in rows)
        click(page, "tbody tr")
        assert state(page) == {"file": rows[0]["file"], "path": "check"}
        assert numbers(page, ".take b")[0] == shown[0]
        press(page, "1", "f")
        assert page.locator("#flops tbody tr").count() == 3


def test_a_game_from_the_blinds_is_followed_onto_a_flop(page, tmp_path):
    game = solver.Preflop(games.holdem(blinds=(50, 100)), [1500] * 3, ["2bb", "all-in"])
    solver.solve(game, iterations=30, seed=1).save(tmp_path / "a")
    solution = solver.load(tmp_path / "a")
    with serving(tmp_path / "a") as address:
        visit(page, address, path="raise 200")
        node = solution.node("raise 200")
        assert numbers(page, ".take b") == near(100 * node.frequencies[::-1])
        assert numbers(page, "[data-player=SB] dd") == near([1326, node.ev("SB")])
        page.select_option("select", "BB")
        page.wait_for_selector("[data-player=BB]")
        press(page, "1", "2", "k", "s", "7", "d", "2", "c")
        node = solution.node("raise 200, fold, call, Ks 7d 2c")
        assert numbers(page, ".take b") == near(100 * node.frequencies[::-1])


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize(
    "shown",
    [
        {"path": "check, bet", "hand": "A3o"},
        {"path": "check, check", "tab": "equity", "show": "value"},
    ],
    ids=["decision", "picker"],
)
def test_nothing_runs_off_the_side(page, address, size, shown):
    page.set_viewport_size(size)
    visit(page, address, **shown)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
