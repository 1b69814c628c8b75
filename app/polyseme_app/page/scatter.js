// The map of a word's uses. Each cluster has a shape as well as a colour.

import { svg } from "./dom.js";

const SHAPES = ["m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "m-4.5-4.5h9v9h-9z", "m0-6 6 10.5h-12z", "m0-6 6 6-6 6-6-6z", "m0 6 6-10.5h-12z"];
const [WIDTH, HEIGHT, MARGIN] = [480, 340, 12];

export const colourOf = (cluster) => ({ "--colour": `var(--c${cluster.id % 8})` });

const mark = (cluster, x, y) => `M${x} ${y}${SHAPES[cluster.id % SHAPES.length]}`;

export const swatch = (cluster) => svg("svg", { viewBox: "-6 -6 12 12", "aria-hidden": true }, svg("path", { d: mark(cluster, 0, 0) }));

export function scatter(uses, onChoose) {
  const [across, up] = [WIDTH, HEIGHT].map((size, axis) => {
    const values = uses.map((use) => use.point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value) => MARGIN + (size - 2 * MARGIN) * (high > low ? (value - low) / (high - low) : 0.5);
  });
  const marks = uses.map((use) =>
    svg(
      "path",
      { d: mark(use.cluster, across(use.point[0]), up(use.point[1])), style: colourOf(use.cluster), onclick: () => onChoose(use) },
      svg("title", {}, use.before + use.word + use.after),
    ),
  );
  const label = "Like uses lie close together. The concordance lists the same uses.";
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, marks);
}
