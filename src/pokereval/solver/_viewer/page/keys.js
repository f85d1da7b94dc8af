// The keyboard. The help in index.html lists these.

import { RANKS, SUIT_LETTERS, byId } from "./elements.js";
import { copyRange } from "./grids.js";
import { pick } from "./line.js";

const SHOWS = { s: "strategy", v: "value", e: "equity", r: "reach" };
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const USED = /^(Arrow(Left|Right)|Home|Escape|[a-z0-9?])$/;

const typed = []; // while the screen that they are meant for is on its way
let rank = null; // of a card that is being typed

export function listenForKeys(app) {
  addEventListener("keydown", (event) => {
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const isOurs = USED.test(key) || (event.shiftKey && key in MOVES);
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    if (byId("help").open || event.target.matches("select")) return;
    if (app.screen) event.preventDefault();
    if (key === "ArrowLeft" && document.body.classList.contains("stale")) {
      typed.length = 0;
      return history.back(); // out of a long wait
    }
    typed.push([key, event.shiftKey]);
    useTypedKeys(app);
  });
}

export function useTypedKeys(app) {
  while (typed.length && !app.isAsking) meaning(app, ...typed.shift())?.();
}

function meaning(app, key, hasShift) {
  if (key === "?") return () => byId("help").showModal();
  if (key === "l") return () => byId("copy-link").click();
  if (!app.screen) return null;
  const { line, here, players } = app.screen;
  const [step, earlier] = [line[here], rank];
  rank = step.kind === "deal" && RANKS.includes(key.toUpperCase()) ? key.toUpperCase() : null;
  if (rank) return null;
  if (earlier && step.kind === "deal" && SUIT_LETTERS.includes(key))
    return () => pick(app, earlier + key);
  if (hasShift && MOVES[key]) return () => moveOverGrid(app, MOVES[key]);
  if (SHOWS[key]) return () => app.set({ show: SHOWS[key] });
  // They are counted as they are listed in the line.
  const action = /^[1-9]$/.test(key) && step.actions?.[key - 1];
  if (action) return () => app.goToStep(here, action.name);
  return {
    ArrowLeft: () => app.goToStep(here - 1),
    ArrowRight: () => app.goToStep(here + 1),
    Home: () => app.goToStep(0),
    Escape: () => app.set({ hand: "", class: "", action: "" }),
    c: () => copyRange(app, players.find((player) => player.acts) ?? players[0]),
    f: () => app.isFolder && app.go({ file: "" }),
  }[key];
}

function moveOverGrid(app, [down, across]) {
  const { rows } = app.screen.players[0].grid;
  const place = rows.flat().findIndex((cell) => cell.hand === app.state.hand);
  const [row, column] = [Math.floor(place / rows.length) + down, (place % rows.length) + across];
  const cell = place < 0 ? rows[0][0] : rows[row]?.[column];
  if (cell) app.set({ hand: cell.hand });
}
