// The line so far, and what may come next: an action or a card.

import { RANKS, SUIT_LETTERS, bar, byId, capital, card, cards, combos } from "./elements.js";
import { actionName, fill, make, number, percent, swatch } from "./elements.js";

let picked = []; // of a flop, until there are three

// The second half of a double click on a card would take whichever action came in its place.
let clicked;
byId("next").addEventListener(
  "click",
  (event) => {
    const [earlier, key] = [clicked, event.target.closest("button")?.dataset.key];
    clicked = key;
    if (event.detail > 1 && key !== earlier) event.stopPropagation();
  },
  { capture: true },
);

export function drawLine(app) {
  const { line, here, start, setting } = app.screen;
  const first = make(
    "li.step",
    {},
    heading(capital(start.street), `Pot ${number(start.pot)}`, () => app.goToStep(0)),
    start.cards && cards(start.cards),
    setting && make("small", {}, setting),
  );
  const steps = line.map((step, place) =>
    make(
      `li.step.${place > here ? "later" : ""}`,
      { "aria-current": place === here ? "step" : false },
      contents(app, step, place),
    ),
  );
  const strip = fill(byId("line"), first, steps);
  const { offsetLeft, offsetWidth } = steps[here];
  const leastScroll = offsetLeft + offsetWidth + 8 - strip.clientWidth;
  strip.scrollLeft = Math.min(Math.max(strip.scrollLeft, leastScroll), offsetLeft - 8);
  byId("back").disabled = here === 0;
  byId("forward").disabled = here === line.length - 1;
}

const heading = (name, figure, onclick, key) =>
  make("button.heading", { onclick, "data-key": key }, make("b", {}, name), figure);

function contents(app, step, place) {
  const go = () => app.goToStep(place);
  const [key, pot] = [`step ${place}`, `Pot ${number(step.pot)}`];
  if (step.kind === "deal") {
    const shown = step.taken ? cards(step.taken) : make("span.card.unknown", {}, "?");
    const change = make("button.dealt", { onclick: go, title: "Choose a card" }, shown);
    return [heading(capital(step.street), pot, go, key), change];
  }
  if (step.kind !== "decision")
    return heading(step.kind === "fold" ? "End" : "Showdown", pot, go, key);
  const option = ({ name, size, colour }) =>
    make(
      "button.option",
      {
        "data-key": `${key} ${name}`,
        "aria-pressed": name === step.taken,
        onclick: () => app.goToStep(place, name),
      },
      swatch(colour),
      actionName(name),
      make("small", {}, size),
    );
  const options = make("div.options", {}, step.actions.map(option));
  return [heading(step.position, number(step.stack), go, key), options];
}

export function drawNext(app) {
  const { line, here, notes, chance, board } = app.screen;
  const step = line[here];
  const titles = {
    decision: `${step.position} to act`,
    deal: `Pick the ${step.street}`,
    fold: "The hand ends with a fold",
    showdown: "The hand goes to a showdown",
  };
  const often = here > 0 && chance >= 0.001 && `${percent(chance)} of hands come here.`;
  const facts = [`Pot ${number(step.pot)}.`, often, ...notes].filter(Boolean).join(" ");
  picked = [];
  fill(
    byId("next"),
    make(
      "div.lead",
      {},
      make("h2", {}, titles[step.kind]),
      board && cards(board),
      make("span", {}, facts),
      filters(app),
    ),
    step.kind === "decision" && actions(app, step),
    step.kind === "deal" && picker(app, step),
  );
}

function filters(app) {
  const filter = (name, label) =>
    make("button.filter", { onclick: () => app.set({ [name]: "" }) }, `Only ${label} ×`);
  return [
    app.screen.class && filter("class", app.screen.class),
    app.state.action && filter("action", `hands that ${app.state.action}`),
  ];
}

function actions(app, step) {
  const { mix } = app.screen.players.find((player) => player.acts);
  const tile = ({ name, size, colour }, place) => {
    const isOnly = app.state.action === name;
    const take = make(
      "button.take",
      { "data-key": `take ${name}`, onclick: () => app.goToStep(app.screen.here, name) },
      place < 9 && make("kbd", {}, place + 1),
      make("span.name", {}, actionName(name), " ", make("small", {}, size.replace("%", "% pot"))),
      make("b", {}, percent(mix.shares[place])),
      make("small.count", {}, `${combos(mix.combos[place])} combos`),
    );
    const only = make(
      "button.only",
      {
        "data-key": `only ${name}`,
        "aria-pressed": isOnly,
        title: `Show only the hands that ${name}`,
        onclick: () => app.set({ action: isOnly ? "" : name }),
      },
      "Only",
    );
    return make(
      "div.action",
      { style: { background: colour } },
      take,
      step.actions.length > 1 && only,
    );
  };
  // The boldest is on the left, as in each cell.
  return [make("div.actions", {}, step.actions.map(tile).reverse()), bar(mix.bands)];
}

function picker(app, step) {
  const all = SUIT_LETTERS.flatMap((suit) => RANKS.map((rank) => rank + suit));
  const button = (text) =>
    make(
      "button",
      {
        "data-key": `pick ${text}`,
        "aria-label": text,
        "aria-pressed": step.count === 1 && text === step.taken,
        disabled: !step.left.includes(text),
        onclick: () => pick(app, text),
      },
      card(text),
    );
  return make("div.picker", {}, all.map(button), step.left.includes("Jk") && button("Jk"));
}

export function pick(app, text) {
  const step = app.screen.line[app.screen.here];
  if (!step.left.includes(text)) return;
  picked = picked.includes(text) ? picked.filter((each) => each !== text) : [...picked, text];
  if (picked.length === step.count) return app.goToStep(app.screen.here, picked.join(" "));
  const button = byId("next").querySelector(`[data-key="pick ${text}"]`);
  button.setAttribute("aria-pressed", picked.includes(text));
}
