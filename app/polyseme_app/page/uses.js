// From pasted text or a file to a word's uses, and from those to a CSV file.

import { call, post } from "./api.js";

const AT_ONCE = 500;
const CONTEXT = 2000;
const SHOWN = 110;

export function linesOf(text) {
  return text.split("\n").filter((line) => line.trim()).map((line) => ({ instance: { text: line }, cells: { text: line } }));
}

export async function recordsOf(file, options) {
  const address = await new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(reader.result),
      onerror: () => reject(new Error(`${file.name} cannot be read. If it has changed, choose it again.`)),
    });
    reader.readAsDataURL(file);
  });
  return (await post("read-file", { name: file.name, content: address.split(",")[1] ?? "", ...options })).records;
}

/** Stops at as many uses as the service takes at once. `skipped` lists the lines that gave none, with the reason. */
export async function findUses(records, word) {
  const { limits } = await call("GET", "info");
  const [uses, skipped, step] = [[], [], Math.min(AT_ONCE, limits.max_instances)];
  for (let first = 0; first < records.length && uses.length <= limits.max_instances; first += step) {
    const some = records.slice(first, first + step);
    const { results, errors } = await post("find", { instances: some.map((record) => record.instance), words: [word], on_error: "skip" });
    const reasons = new Map(some.map((_, at) => [at, `It does not have “${word}”.`]));
    for (const error of errors) reasons.set(error.position, error.detail.replace(/^.*?: /, ""));
    for (const row of results) reasons.delete(row.instance);
    for (const [at, reason] of reasons) skipped.push(`line ${some[at].line ?? first + at + 1}: ${reason}`);
    for (const { instance, word: form, start, end } of results) {
      const { cells, instance: given } = some[instance];
      const characters = [...(given.text ?? given.tokens.join(" "))];
      const part = (from, to) => characters.slice(Math.max(from, 0), to).join("");
      const offset = Math.max(start - CONTEXT, 0);
      const near = { text: part(offset, end + CONTEXT), start: start - offset, end: end - offset };
      uses.push({ cells, start, end, word: form, instance: near, before: part(start - SHOWN, start), after: part(end, end + SHOWN) });
    }
  }
  return { uses: uses.slice(0, limits.max_instances), skipped, isCut: uses.length > limits.max_instances };
}

function cell(value) {
  const text = String(value ?? "");
  // A spreadsheet would run a cell such as =1+1, unless an apostrophe goes before it.
  const isFormula = /^(\s*[=+\-@]|[\t\r])/.test(text) && !/^[+-]?[\d.,]+%?$/.test(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** The input's columns, and then each use's word, place and sense. */
export function csvOf(uses, word) {
  const kept = [...new Set(uses.flatMap((use) => Object.keys(use.cells)))];
  const added = ["word", "start", "end", "label"].map((name) => (kept.some((one) => one.toLowerCase() === name) ? `polyseme_${name}` : name));
  const rows = uses.map((use) => [...kept.map((name) => use.cells[name]), word, use.start, use.end, use.cluster.name]);
  const text = [[...kept, ...added], ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("");
  return new Blob(["\ufeff", text], { type: "text/csv" });
}
