// A table that sorts by any column.

import { RANKS, actionName, fill, make, number, percent, swatch } from "./elements.js";

const MOST_ROWS = 2000;
const orders = new Map(); // by table, so that a new decision keeps its order

/** A column has a `key` and a `label`, and may say how to `draw` a row and what it is worth. */
export function sortable(name, columns, rows, { choose, isChosen = () => false, mean } = {}) {
  const table = make("table.sortable", { "data-table": name });
  const cells = (row) =>
    columns.map(({ key, draw }) => make("td", { "data-column": key }, draw(row)));
  const line = (row) =>
    make(
      "tr",
      {
        tabindex: 0,
        "data-key": `${name} ${row.file ?? row[columns[0].key]}`,
        "aria-selected": isChosen(row),
        onclick: () => choose(row),
        onkeydown: (event) => event.key === "Enter" && choose(row),
      },
      cells(row),
    );

  function draw() {
    const { key, sign } = orders.get(name) ?? {};
    const sort = (column) => {
      orders.set(name, { key: column.key, sign: column.key === key ? -sign : -1 });
      draw();
      table.querySelector("[aria-sort$=ing] button").focus();
    };
    const heading = (column) =>
      make(
        "th",
        { "aria-sort": column.key !== key ? "none" : sign < 0 ? "descending" : "ascending" },
        column.worth ? make("button", { onclick: () => sort(column) }, column.label) : column.label,
      );
    const sorted = inOrder(rows, columns.find((column) => column.key === key)?.worth, sign);
    return fill(
      table,
      rows.length > MOST_ROWS &&
        make("caption", {}, `The first ${number(MOST_ROWS)} in this order`),
      make(
        "thead",
        {},
        make("tr", {}, columns.map(heading)),
        mean && make("tr.mean", {}, cells(mean)),
      ),
      make("tbody", {}, sorted.slice(0, MOST_ROWS).map(line)),
    );
  }
  return make("div.scrolls", {}, draw());
}

/** Rows without the figure come last either way. */
function inOrder(rows, worth, sign) {
  if (!worth) return rows;
  const isKnown = (row) => (worth(row) ?? null) !== null;
  const known = rows.filter(isKnown).sort((first, second) => sign * (worth(first) - worth(second)));
  return [...known, ...rows.filter((row) => !isKnown(row))];
}

export const figure = (key, label, written) => ({
  key,
  label,
  draw: (row) => written(row[key]),
  worth: (row) => row[key],
});

export const actionColumns = (actions) =>
  actions
    .map(({ name, colour }) => figure(name, [swatch(colour), actionName(name)], percent))
    .reverse();

/** Higher cards first. */
export function cardsWorth(text) {
  const ranks = text.split(" ").map((each) => RANKS.length - RANKS.indexOf(each[0]));
  return ranks.sort((a, b) => b - a).reduce((total, rank) => 16 * total + rank, 0);
}
