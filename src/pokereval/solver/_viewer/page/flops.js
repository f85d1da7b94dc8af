// The table of a folder.

import { bar, byId, capital, cards, choices, fill, make, number, percent } from "./elements.js";
import { actionColumns, cardsWorth, figure, sortable } from "./table.js";

export function drawFlops(app, { rows, actions, paths, path, decimals }) {
  const spots = rows.filter((row) => row.file);
  const figures = ["OOP", "IP"].flatMap((name) => [
    figure(`equity_${name.toLowerCase()}`, `${name} equity`, percent),
    figure(`ev_${name.toLowerCase()}`, `${name} value`, (value) => number(value, decimals)),
    figure(`eqr_${name.toLowerCase()}`, `${name} EQR`, percent),
  ]);
  const weight = figure("weight", "Weight", (value) =>
    value ? value.toLocaleString("en-US") : "",
  );
  const isKnown = ({ key }) => spots.some((row) => (row[key] ?? null) !== null);
  const columns = [
    {
      key: "board",
      label: "Board",
      draw: (row) => (row.file ? cards(row.board) : "Mean"),
      worth: (row) => cardsWorth(row.board),
    },
    { key: "bands", label: "Strategy", draw: (row) => bar(row.bands) },
    ...actionColumns(actions),
    ...[...figures, figure("chance", "Reached", percent), weight].filter(isKnown),
  ];
  const labels = Object.fromEntries(
    paths.map((each) => [each, each ? `After ${each}` : "First decision"]),
  );
  fill(
    byId("flops"),
    make(
      "div.lead",
      {},
      make("h2", {}, capital(`${number(spots.length)} board${spots.length === 1 ? "" : "s"}`)),
      make(
        "div.choice",
        {},
        choices("decision", labels, path, (path) => app.set({ path })),
      ),
      make("span", {}, "Click a heading to sort, and a board to open it."),
    ),
    sortable("flops", columns, spots, {
      choose: (row) => app.go({ file: row.file, path: row.bands.length ? path : "" }),
      mean: rows.find((row) => !row.file),
    }),
  );
}
