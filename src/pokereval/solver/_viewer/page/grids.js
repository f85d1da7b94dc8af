// The players' ranges, by starting hand.

import { byId, combos, estimate, fill, make, number, percent, stripes } from "./elements.js";

export function drawGrids(app) {
  const panel = (player) =>
    make(
      `section.player.${player.acts ? "acts" : ""}`,
      { "data-player": player.position },
      heading(app, player),
      grid(app, player),
      key(app, player),
    );
  fill(byId("grids"), app.screen.players.map(panel));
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

function grid(app, { grid: { rows }, position }) {
  const cell = ({ hand, blocked, height, bands, figure, tip }) => {
    const isOpen = hand === app.state.hand;
    const onclick = (event) => {
      event.currentTarget.scrollIntoView({ block: "nearest" }); // from under a phone's panel
      app.set({ hand: isOpen ? "" : hand, player: position });
    };
    return make(
      `button.cell.${blocked ? "blocked" : height < 0.01 ? "absent" : ""}`,
      { "data-hand": hand, "aria-pressed": isOpen, tabindex: -1, title: tip, onclick },
      height > 0 &&
        make("i", { style: { height: `${100 * height}%`, background: stripes(bands) } }),
      make("span", {}, hand),
      figure && make("b", {}, figure),
    );
  };
  const style = { gridTemplateColumns: `repeat(${rows.length}, minmax(0, 1fr))` };
  return make("div.grid", { style }, rows.flat().map(cell));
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
