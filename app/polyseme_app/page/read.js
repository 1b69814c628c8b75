// Read: each word of a text with its sense, and the reasons for the one that is chosen.

import { call, post } from "./api.js";
import { arcs } from "./arcs.js";
import { $, bars, card, chips, columns, html, muted, percent, reporter, setOptions } from "./dom.js";

const FALLBACKS = {
  name: "This is a name that WordNet does not list.",
  no_senses: "The dictionary does not have this word.",
  untrained_word: "The model was not trained on this word.",
  other_pos: "The dictionary has this word only as another part of speech.",
  unknown_word: "This word is too rare to have a vector of its own.",
  no_clues: "There are no other words to go by.",
};
const report = reporter($("read-status"));
let [trainedModels, modelToTry] = [[], undefined];

export function openReader() {
  report("Loading…", async () => {
    const [info, { models }, { dictionaries }] = await Promise.all(["info", "models", "dictionaries"].map((path) => call("GET", path)));
    trainedModels = models.map((model) => model.name);
    const named = (names) => names.map((name) => [name, name]);
    setOptions($("read-model"), named(["wordnet", "ranking", ...trainedModels, ...dictionaries]), modelToTry);
    modelToTry = undefined;
    setOptions($("read-domain"), [["", "none"], ["auto", "detect it"], ...named(info.domains.slice(1))]);
    read();
  });
}

/** The reader will next open with these. */
export function tryModel(name, text) {
  [modelToTry, $("read-text").value] = [name, text];
}

function read() {
  const text = $("read-text").value;
  const model = $("read-model").value;
  $("read-domain").disabled = trainedModels.includes(model);
  const domain = (!$("read-domain").disabled && $("read-domain").value) || null;
  report("", async (isCurrent) => {
    const rows = text.trim() ? (await post("disambiguate", { text, model, domain })).results : [];
    if (!isCurrent()) return;
    // Offsets count code points, which JavaScript's own indices do not.
    const characters = [...text];
    const shown = document.createDocumentFragment();
    let done = 0;
    for (const row of rows) {
      shown.append(characters.slice(done, row.start).join(""), wordButton(text, row));
      done = row.end;
    }
    shown.append(characters.slice(done).join(""));
    $("reading").replaceChildren(shown);
    $("word").replaceChildren();
    $("reading").children[Math.max(rows.findIndex((row) => row.senses.length > 1), 0)]?.click();
    if (text.trim() && !rows.length) return "This model has nothing to say about any of these words.";
  });
}

/** A word or two for a sense: another of its synonyms, or else how its definition begins. */
function gloss(row) {
  const [sense] = row.senses;
  if (!sense) return row.fallback === "name" ? "name" : "unknown";
  if (!sense.synonyms) return sense.label;
  const other = sense.synonyms.find((word) => word.toLowerCase() !== row.lemma.toLowerCase());
  return other ?? sense.definition.replace(/^(\(.*?\) )?((an?|the) )?/, "");
}

function wordButton(text, row) {
  const choose = (event) => {
    $("reading").querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", false);
    event.currentTarget.setAttribute("aria-pressed", true);
    explain(text, row, event.isTrusted);
  };
  const properties = { class: "token", type: "button", "aria-pressed": false, title: row.senses[0]?.definition ?? "", onclick: choose };
  return html("button", properties, html("span", {}, row.word), html("small", {}, gloss(row)));
}

function explain(text, row, bringIntoView) {
  report("", async (isCurrent) => {
    const instance = { text, start: row.start, end: row.end };
    const first = async (path, options) => (await post(path, { ...instance, ...options })).results[0];
    const vector = (representation) => first("token-vector", { representation, format: "base64", dimensions: 7, clues: { filter: "content" } });
    const [token, type, { substitutes }] = await Promise.all([vector("token"), vector("type"), first("substitutes")]);
    if (!isCurrent()) return;
    const senses = row.senses.map((sense) => ({
      label: sense.synonyms?.slice(0, 4).join(", ") ?? sense.label,
      share: sense.probability,
      value: percent(sense.probability),
      note: sense.synonyms ? `${sense.definition} (${sense.label})` : sense.definition,
    }));
    const clues = (row.clues.length ? row.clues : token.clues).slice(0, 4);
    const strongest = ({ dimensions }) => bars(dimensions.map((one) => ({ label: one.lemma, share: one.value / dimensions[0].value })));
    $("word").replaceChildren(
      card(`Senses of “${row.word}”`, FALLBACKS[row.fallback] && muted(FALLBACKS[row.fallback]), bars(senses)),
      card("Strongest dimensions", muted("The words that go with it most strongly."), columns([["In this sentence", strongest(token)], ["In general", strongest(type)]])),
      card(row.clues.length ? "The clues that decided it" : "Its clues", clues.length ? [muted("Each arc names the grammatical steps to a clue."), arcs(row, clues)] : muted("It has none here.")),
      card("Could be replaced by", substitutes.length ? chips(substitutes.map((one) => one.word)) : muted("Nothing is known that could.")),
    );
    if (bringIntoView) $("word").firstChild.scrollIntoView({ block: "nearest" });
  });
}

let pause;
$("read-text").addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(read, 250);
});
$("read-model").addEventListener("change", read);
$("read-domain").addEventListener("change", read);
