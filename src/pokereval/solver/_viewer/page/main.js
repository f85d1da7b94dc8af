// Keeps what is shown in the address, asks for its figures, and has each part draw them.

import { drawCombos } from "./combos.js";
import { byId, capital, choices, fill, make, progress } from "./elements.js";
import { drawFlops } from "./flops.js";
import { drawGrids } from "./grids.js";
import { listenForKeys, useTypedKeys } from "./keys.js";
import { drawLine, drawNext } from "./line.js";
import { drawReport } from "./reports.js";
import { asker } from "./server.js";

const SHOWS = ["strategy", "value", "equity", "reach"];
const PATIENCE = 150; // ms before a wait is shown, so that a stored node does not flicker

const ask = asker();
const { isFolder } = await (await fetch("api/study")).json();
let waiting, toasting;

const app = {
  isFolder,
  state: {}, // file, path, show, class, action, hand, tab, player and versus
  screen: null, // the node that is drawn
  further: "", // the steps of the line after it
  isAsking: false, // so that the screen is about to change

  /** A change of place can be gone back from in the browser, but a change of view cannot. */
  set(changes) {
    const entries = Object.entries({ ...app.state, ...changes }).filter(([, value]) => value);
    const moves = ["path", "file"].some(
      (key) => key in changes && changes[key] !== (app.state[key] ?? ""),
    );
    history[moves ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(entries)}`);
    load();
  },

  /** Go to a step of the line, and keep the rest of it. */
  goToStep(place, taken) {
    const { line } = app.screen;
    if (!line[place]) return;
    const isKept = !taken || taken === line[place].taken || line[place].kind === "deal";
    const later = line.slice(place + Boolean(taken)).map((step) => step.taken);
    app.further = isKept ? later.filter(Boolean).join(", ") : "";
    app.set({ path: [line[place].path, taken].filter(Boolean).join(", "), action: "" });
  },

  go(changes) {
    app.further = "";
    app.set({ action: "", ...changes });
  },

  async copy(text, what) {
    const told = await navigator.clipboard.writeText(text).then(
      () => `Copied ${what}`,
      () => "The browser would not allow copying",
    );
    fill(byId("toast"), told).hidden = false;
    clearTimeout(toasting);
    toasting = setTimeout(() => (byId("toast").hidden = true), 2000);
  },

  /** Drawing makes every element anew, so the focus is found again by its key. */
  redraw(draw) {
    const key = document.activeElement?.dataset.key;
    draw();
    if (key)
      document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  },
};

function load() {
  app.state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const isTable = isFolder && !app.state.file;
  document.body.setAttribute("aria-busy", true);
  app.isAsking = true;
  clearTimeout(waiting);
  waiting = setTimeout(() => showWait("Reading the solution"), PATIENCE);
  ask(
    isTable ? "flops" : "node",
    { ...app.state, further: app.further },
    {
      onResult: (screen) => app.redraw(() => (isTable ? showFlops : showNode)(screen)),
      onProgress: (counts) => showWait("Solving this part of the tree", counts),
      onError: showError,
    },
  );
}

function showWait(label, counts) {
  clearTimeout(waiting);
  fill(byId("status"), label ? progress(label, counts) : []).hidden = !label;
  document.body.classList.toggle("stale", Boolean(label) && !app.screen?.measuring);
}

function showScreen(id, name, quality) {
  showWait();
  app.isAsking = false;
  queueMicrotask(() => useTypedKeys(app));
  document.body.setAttribute("aria-busy", false);
  for (const each of ["node", "flops", "error"]) byId(each).hidden = each !== id;
  byId("shows").hidden = id !== "node";
  byId("to-flops").hidden = !isFolder || id === "flops";
  if (name) document.title = `${name} · pokereval`;
  if (name) fill(byId("name"), name);
  fill(byId("quality"), quality).title = quality ?? "";
}

function showNode(screen) {
  app.screen = screen;
  showScreen("node", screen.name, screen.quality);
  const labels = Object.fromEntries(SHOWS.map((show) => [show, capital(show)]));
  const show = app.state.show ?? "strategy";
  fill(
    byId("shows"),
    choices("show", labels, show, (show) => app.set({ show })),
  );
  for (const draw of [drawLine, drawNext, drawGrids, drawCombos, drawReport]) draw(app);
  if (screen.measuring) {
    document.body.setAttribute("aria-busy", true);
    waiting = setTimeout(() => showWait("Measuring the values"), PATIENCE);
  }
}

function showFlops(screen) {
  app.screen = null;
  showScreen("flops", screen.name);
  drawFlops(app, screen);
}

function showError(message) {
  app.screen = null;
  showScreen("error");
  const restart = () => app.go({ file: "", path: "", show: "" });
  const again = make("button", { onclick: restart }, "Start again");
  fill(byId("error"), make("p", {}, capital(message)), again);
}

byId("back").onclick = () => app.goToStep(app.screen.here - 1);
byId("forward").onclick = () => app.goToStep(app.screen.here + 1);
byId("to-flops").onclick = () => app.go({ file: "" });
byId("copy-link").onclick = () => app.copy(location.href, "a link to this page");
byId("open-help").onclick = () => byId("help").showModal();
addEventListener("hashchange", () => {
  app.further = "";
  load();
});
listenForKeys(app);
load();
