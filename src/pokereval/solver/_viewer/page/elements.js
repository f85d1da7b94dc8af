// The page's small parts. Nothing here parses markup, so a name from a file stays text.

const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const AS_TEXT = "\ufe0e"; // or a phone would draw a suit as an emoji

export const RANKS = [..."AKQJT98765432"];
export const SUIT_LETTERS = Object.keys(SUITS);

export const byId = (id) => document.getElementById(id);

/** `name` is such as "td.number". An attribute that starts with "on" is a listener. */
export function make(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const isDrawn = ["svg", "path", "text", "circle"].includes(tag);
  const element = isDrawn
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (key === "style") Object.assign(element.style, value);
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("aria-") || (value ?? false) !== false)
      element.setAttribute(key, value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function card(text) {
  const suit = text === "Jk" ? null : text[1];
  const face = SUITS[suit] ? text[0] + SUITS[suit] + AS_TEXT : text;
  return make(`span.card.${SUITS[suit] ? suit : ""}`, { "data-card": text }, face);
}

export const cards = (text) => make("span.cards", {}, text.split(" ").filter(Boolean).map(card));

/** The server's bands as one background. */
export function stripes(bands) {
  const stops = bands.map(([start, end, colour]) => `${colour} ${100 * start}% ${100 * end}%`);
  return stops.length ? `linear-gradient(to right, ${stops})` : "none";
}

/** Bands side by side, each with its percentage if that fits. */
export function bar(bands) {
  const band = ([start, end, background]) =>
    make(
      "span",
      { style: { background, width: `${100 * (end - start)}%` } },
      end - start > 0.17 && (100 * (end - start)).toFixed(0),
    );
  return make("span.bar", {}, bands.map(band));
}

export const swatch = (background) => make("span.swatch", { style: { background } });

/** Buttons of which one is pressed. `options` maps each value to its label. */
export function choices(name, options, chosen, choose) {
  return Object.entries(options).map(([value, label]) =>
    make(
      "button",
      {
        "data-key": `${name} ${value}`,
        "aria-pressed": value === chosen,
        onclick: () => choose(value),
      },
      label,
    ),
  );
}

export function progress(label, counts) {
  const [value, max] = counts ?? [];
  return [make("span", {}, label), make("progress", { value, max })];
}

// By the number of decimals. Making one takes far longer than using it.
const FORMATS = [0, 1, 2, 3, 4, 5, 6].map(
  (decimals) =>
    new Intl.NumberFormat("en-US", {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
      signDisplay: "negative",
    }),
);

export const number = (value, decimals = 0) =>
  value === null || value === undefined ? "–" : FORMATS[decimals].format(value);

export const estimate = (value, error, decimals) =>
  number(value, decimals) + (error >= 0.5 / 10 ** decimals ? ` ± ${number(error, decimals)}` : "");

export const percent = (share, decimals = 1) =>
  share === null || share === undefined ? "–" : `${number(100 * share, decimals)}%`;

export const combos = (count) => (count && count < 0.05 ? "< 0.1" : number(count, 1));

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const actionName = (name) => capital(name).replace(/\B(?=(\d{3})+$)/g, ",");
