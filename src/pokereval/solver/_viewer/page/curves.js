// Each player's combos from the weakest to the strongest, by equity.

import { cards, fill, make, percent } from "./elements.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 330, 40, 18, 10, 42];
const x = (part) => LEFT + part * (WIDTH - LEFT - RIGHT);
const y = (share) => TOP + (1 - share) * (HEIGHT - TOP - BOTTOM);

export function drawCurves({ screen: { players, measuring } }) {
  if (!players.some((player) => player.curve.length)) {
    return make("p", {}, measuring ? "" : "Equity needs two players, with hands that come here.");
  }
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((part) => [
    make("path.rule", { d: `M${x(0)} ${y(part)}H${x(1)}M${x(part)} ${y(0)}V${y(1)}` }),
    make("text", { x: LEFT - 6, y: y(part) + 4, "text-anchor": "end" }, percent(part, 0)),
    make("text", { x: x(part), y: y(0) + 16, "text-anchor": "middle" }, percent(part, 0)),
  ]);
  const caption = "Part of the range, from the weakest combo";
  const curves = players.map(({ curve, position }, place) => {
    const steps = curve.map(([part, share]) => `V${y(share)}H${x(part)}`).join("");
    const d = `M${x(0)} ${y(curve[0]?.[1] ?? 0)}${steps}`;
    return make(`path.curve.seat${place}`, { d, "data-player": position });
  });
  const pointer = make("path.pointer");
  const readings = players.map(() => make("span"));

  function read(event) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const across = (((event.clientX - left) / width) * WIDTH - LEFT) / (x(1) - LEFT);
    const part = Math.min(Math.max(across, 0), 1);
    pointer.setAttribute("d", `M${x(part)} ${y(0)}V${y(1)}`);
    players.forEach(({ curve }, place) => {
      const [, share, combo] = curve.find(([end]) => end >= part) ?? curve.at(-1) ?? [];
      fill(readings[place], combo && [cards(combo), ` ${percent(share)}`]);
    });
  }

  const legend = ({ position, equity }, place) =>
    make(
      "p.legend",
      {},
      make(`i.seat${place}`),
      make("b", {}, position),
      `${percent(equity)} equity`,
      readings[place],
    );
  return [
    make(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": "Equity curves",
        onpointermove: read,
      },
      ticks,
      make("text", { x: x(0.5), y: HEIGHT - 6, "text-anchor": "middle" }, caption),
      curves,
      pointer,
    ),
    players.map(legend),
  ];
}
