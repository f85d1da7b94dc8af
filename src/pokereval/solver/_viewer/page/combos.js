// One starting hand, opened to its combos.

import {
  bar,
  byId,
  actionName,
  cards,
  estimate,
  fill,
  make,
  number,
  percent,
  swatch,
} from "./elements.js";
import { chosenPlayer, playerChoice } from "./reports.js";

export function drawCombos(app) {
  const { hand } = app.state;
  const { line, here, decimals } = app.screen;
  const player = chosenPlayer(app);
  const actions = player.acts ? line[here].actions : [];

  const action = (combo) => (each, place) =>
    make(
      "tr",
      {},
      make("th", {}, swatch(each.colour), actionName(each.name)),
      make("td", {}, percent(combo.shares[place], 0)),
      make("td", {}, estimate(combo.values[place], combo.errors[place], decimals)),
    );
  const tile = (combo) =>
    make(
      `div.combo.${combo.isShown ? "" : "rare"}`,
      { "data-combo": combo.cards },
      make(
        "div.top",
        {},
        cards(combo.cards),
        make("b", { title: "Value" }, number(combo.ev, decimals)),
      ),
      make("small", {}, `Equity ${percent(combo.equity)}, reach ${percent(combo.reach, 0)}`),
      player.acts && [bar(combo.bands), make("table", {}, actions.map(action(combo)).reverse())],
    );

  const close = make(
    "button",
    { "aria-label": "Close", onclick: () => app.set({ hand: "" }) },
    "×",
  );
  const legend = player.acts
    ? "How often each action is taken, and its value"
    : "Each combo's value";
  fill(
    byId("combos"),
    make(
      "div.top",
      {},
      make("h2", {}, hand),
      make("small", {}, legend),
      playerChoice(app, "hand"),
      close,
    ),
    make(`div.tiles.${player.stderr ? "wide" : ""}`, {}, player.hand.map(tile)),
    !player.hand.length && make("p", {}, `${player.position} never holds ${hand} here.`),
  ).hidden = !hand;
}
