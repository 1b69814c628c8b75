// Arcs from a target to its clues, with the words in their order in the text.

import { svg } from "./dom.js";

const STEP = 26;

export function arcs(target, clues) {
  const words = [target, ...clues].sort((one, other) => one.start - other.start);
  const centres = new Map();
  let width = 0;
  for (const word of words) {
    const room = Math.max(10 * word.word.length + 18, 84);
    centres.set(word, width + room / 2);
    width += room;
  }
  const distance = (clue) => Math.abs(words.indexOf(clue) - words.indexOf(target));
  const base = STEP * Math.max(...clues.map(distance)) + 30;
  const strongest = Math.max(...clues.map((clue) => clue.weight));
  const from = centres.get(target);
  const lines = clues.map((clue) => {
    const to = centres.get(clue);
    const top = base - (4 / 3) * (STEP * distance(clue) + 8);
    return svg("path", {
      d: `M${from} ${base}C${from} ${top} ${to} ${top} ${to} ${base}`,
      class: clue.path ? "" : "nearby",
      "stroke-width": 1 + (3 * clue.weight) / strongest,
    });
  });
  const labels = clues.map((clue) =>
    svg("text", { class: "path", x: (from + centres.get(clue)) / 2, y: base - STEP * distance(clue) - 13 }, clue.path ?? "nearby"),
  );
  const texts = words.map((word) => svg("text", { class: word === target ? "target" : "", x: centres.get(word), y: base + 19 }, word.word));
  const spoken = clues.map((clue) => `${clue.word} (${clue.path ?? "nearby"})`).join(", ");
  const frame = { viewBox: `-20 0 ${width + 40} ${base + 28}`, width: width + 40 };
  return svg("svg", { class: "arcs", role: "img", "aria-label": `Clues: ${spoken}`, ...frame }, lines, labels, texts);
}
