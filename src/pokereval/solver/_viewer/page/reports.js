// The reports beside the grids: by class, by equity and by card.

import { drawCurves } from "./curves.js";
import { RANKS, SUIT_LETTERS, bar, byId, capital, card, choices, combos } from "./elements.js";
import { fill, make, number, percent, progress, stripes } from "./elements.js";
import { asker } from "./server.js";
import { actionColumns, cardsWorth, figure, sortable } from "./table.js";

const ask = asker();
let byCard = {}; // what was last asked for, and the answer so far

export function drawReport(app) {
  const { byCard: deal } = app.screen;
  const labels = { classes: "Hands", equity: "Equity", cards: `By ${deal?.street ?? "next"} card` };
  const tab = Object.hasOwn(labels, app.state.tab) ? app.state.tab : "classes";
  fill(
    byId("tabs"),
    choices("tab", labels, tab, (tab) => app.set({ tab })),
  );
  if ((tab !== "cards" || !deal) && !byCard.table) {
    ask(null);
    byCard = {};
  }
  fill(byId("report"), { classes, equity: drawCurves, cards: nextCards }[tab](app));
}

export function chosenPlayer({ screen: { players }, state }) {
  const asked = players.find((player) => player.position === state.player);
  return asked ?? players.find((player) => player.acts) ?? players[0];
}

export function playerChoice(app, name) {
  const labels = Object.fromEntries(app.screen.players.map(({ position }) => [position, position]));
  const choose = (player) => app.set({ player });
  return make("div.choice", {}, choices(name, labels, chosenPlayer(app).position, choose));
}

const top = (app, hint) =>
  make("div.top", {}, make("small", {}, hint), playerChoice(app, "player"));

function classes(app) {
  const { rows, actions } = chosenPlayer(app).classes;
  if (!rows.length) {
    const why = app.screen.hasClasses
      ? "No hand of this player comes here."
      : "Click a hand in a grid for its values. Classes start on the flop of plain hold'em.";
    return make("p", {}, why);
  }
  const mix = (row) => actions.map(({ name }) => `${name} ${percent(row[name])}`).join(", ");
  const strategy = {
    key: "bands",
    label: "Strategy",
    draw: (row) => make("span", { title: mix(row) }, bar(row.bands)),
  };
  const table = ([kind, label]) => {
    const columns = [
      {
        key: "class",
        label,
        draw: (row) =>
          capital(row.class.replace(/(ended) straight draw|(door flush) draw/, "$1$2")),
      },
      figure("combos", "Combos", combos),
      figure("equity", "Equity", (share) => percent(share, 0)),
      figure("ev", "Value", (value) => number(value, app.screen.decimals)),
      ...(actions.length ? [strategy] : [figure("eqr", "EQR", (share) => percent(share, 0))]),
    ];
    const own = rows.filter((row) => row.kind === kind);
    const isChosen = (row) => row.class === app.screen.class;
    const choose = (row) => {
      app.set({ class: isChosen(row) ? "" : row.class });
      byId("next").scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    return own.length > 0 && sortable(kind, columns, own, { choose, isChosen });
  };
  const tables = Object.entries({ made: "Made hand", draw: "Draw" }).map(table);
  return [top(app, "Click a row to see only those hands."), tables];
}

function nextCards(app) {
  const { byCard: deal } = app.screen;
  if (!deal) return make("p", {}, "To compare the cards, play on until a turn or a river is due.");
  const query = { file: app.state.file ?? "", path: deal.path };
  if (byCard.question !== JSON.stringify(query)) {
    byCard = { question: JSON.stringify(query) };
    const note = (name) => (value) => {
      byCard[name] = value;
      if (app.screen) app.redraw(() => drawReport(app));
    };
    ask("cards", query, {
      onResult: note("table"),
      onProgress: note("counts"),
      onError: note("error"),
    });
  }
  if (byCard.error) return make("p", {}, capital(byCard.error));
  if (!byCard.table)
    return make("p.waits", {}, progress(`Reading each ${deal.street}`, byCard.counts));

  const { rows, actions } = byCard.table;
  const who = chosenPlayer(app).position.toLowerCase();
  const choose = (row) => app.go({ path: row.path });
  const isChosen = (row) => row.card === deal.card;
  const tile = (text) => {
    const row = rows.find((each) => each.card === text);
    if (!row) return make("span");
    const style = { background: stripes(row.bands) };
    const attributes = { style, "aria-pressed": isChosen(row), onclick: () => choose(row) };
    return make("button", { ...attributes, tabindex: -1 }, card(text));
  };
  const columns = [
    {
      key: "card",
      label: "Card",
      draw: (row) => card(row.card),
      worth: (row) => cardsWorth(row.card),
    },
    ...actionColumns(actions),
    figure(`equity_${who}`, "Equity", percent),
    figure(`ev_${who}`, "Value", (value) => number(value, app.screen.decimals)),
    figure(`eqr_${who}`, "EQR", (share) => percent(share, 0)),
  ];
  const tiles = SUIT_LETTERS.map((suit) => RANKS.map((rank) => tile(rank + suit)));
  return [
    deal.position && [
      make(
        "small",
        {},
        `How ${deal.position} plays each ${deal.street}. Click a card to go there.`,
      ),
      make("div.runouts", {}, tiles),
    ],
    top(app, "Equity, value and realisation of"),
    sortable("cards", columns, rows, { choose, isChosen }),
  ];
}
