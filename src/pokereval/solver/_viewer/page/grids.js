// The players' ranges, by starting hand.

import { byId, combos, estimate, fill, make, number, percent, stripes } from "./elements.js";

/** The cells are kept and painted again, which is quicker than making them anew. */
export function drawGrids(app) {
  const [grids, { players }] = [byId("grids"), app.screen];
  const size = players[0].grid.rows.length;
  if (grids.querySelectorAll(".cell").length !== players.length * size ** 2) {
    fill(
      grids,
      players.map(() => emptyPanel(app, size)),
    );
  }
  players.forEach((player, place) => {
    const panel = grids.children[place];
    const [top, grid, note] = panel.children;
    panel.classList.toggle("acts", player.acts);
    panel.dataset.player = player.position;
    top.replaceWith(heading(app, player));
    note.replaceWith(key(app, player));
    player.grid.rows
      .flat()
      .forEach((cell, place) => paint(grid.children[place], cell, app.state.hand));
  });
}

function emptyPanel(app, size) {
  function open({ currentTarget: cell }) {
    const { hand } = cell.dataset;
    cell.scrollIntoView({ block: "nearest" }); // from under a phone's panel
    const { player } = cell.closest(".player").dataset;
    app.set({ hand: hand === app.state.hand ? "" : hand, player });
  }
  const cell = () =>
    make("button.cell", { tabindex: -1, onclick: open }, make("i"), make("span"), make("b"));
  const style = { gridTemplateColumns: `repeat(${size}, minmax(0, 1fr))` };
  const grid = make("div.grid", { style }, Array.from({ length: size ** 2 }, cell));
  return make("section.player", {}, make("div"), grid, make("p"));
}

function paint(cell, { hand, blocked, height, bands, figure, tip }, openHand) {
  const [colours, name, shown] = cell.children;
  cell.classList.toggle("blocked", blocked);
  cell.classList.toggle("absent", height < 0.01);
  cell.ariaPressed = hand === openHand;
  cell.title = tip;
  if (cell.dataset.hand !== hand) cell.dataset.hand = name.textContent = hand;
  if (shown.textContent !== figure) shown.textContent = figure;
  // Scaling needs no new layout, as a height would.
  Object.assign(colours.style, { scale: `1 ${height}`, background: stripes(height ? bands : []) });
}

export function copyRange(app, { range, position, combos: count }) {
  app.copy(range, `${position}'s range, of ${combos(count)} combos`);
}

function heading(app, player) {
  const isHeadsUp = app.screen.live.length === 2;
  const figures = {
    Combos: combos(player.combos),
    ...(isHeadsUp && { Equity: percent(player.equity) }),
    Value: estimate(player.ev, player.stderr, app.screen.decimals),
    ...(isHeadsUp && !app.screen.inPrizes && { EQR: percent(player.eqr, 0) }),
  };
  const figure = ([label, text]) => make("div", {}, make("dt", {}, label), make("dd", {}, text));
  const copy = { "data-key": `copy ${player.position}`, onclick: () => copyRange(app, player) };
  return make(
    "div.top",
    {},
    name(app, player),
    make("dl", {}, Object.entries(figures).map(figure)),
    make("button", { ...copy, disabled: !player.range }, "Copy range"),
  );
}

/** With more than two players, the second grid may be any other's. */
function name(app, player) {
  const { live, players } = app.screen;
  if (live.length < 3 || player.acts) return make("h2", {}, player.position);
  const others = live.filter((each) => !players.some((one) => one.acts && one.position === each));
  return make(
    "select",
    { "aria-label": "Whose range", onchange: (event) => app.set({ versus: event.target.value }) },
    others.map((each) => make("option", { selected: each === player.position }, each)),
  );
}

function key(app, { grid: { key, full }, paid }) {
  const { inPrizes } = app.screen;
  const notes = {
    strategy: full && `Little comes here, so a full cell is ${percent(full, 2)} of a hand.`,
    value: inPrizes ? "In prizes." : paid > 0 && `Less the ${number(paid)} put in so far.`,
  };
  const scale = key && [key[0], make("i", { style: { background: stripes(key[1]) } }), key[2]];
  return make("p.key", {}, scale, make("span", {}, notes[app.state.show ?? "strategy"]));
}
