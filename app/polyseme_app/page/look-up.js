// Look up: a word's neighbours, its senses by domain, a verb's preferences, and a phrase's idiom score.

import { call, lookUp, post } from "./api.js";
import { $, bars, card, columns, muted, onSubmit, percent, reporter } from "./dom.js";

const KINDS = { phrasal_verb: "As a phrasal verb", verb_object: "As a verb and its object", compound: "As a compound" };
const report = reporter($("look-up-status"));

async function neighbours(word, pos) {
  const found = await lookUp("thesaurus", word, { pos, k: 8 });
  if (!found?.neighbours.length) return null;
  const rows = found.neighbours.map(({ lemma, score, shared }) => ({
    label: lemma,
    share: score / found.neighbours[0].score,
    value: score.toFixed(2),
    note: shared.slice(0, 3).join(" · ").replaceAll("_", " "),
  }));
  return card(`Neighbours of “${found.lemma}”`, bars(rows));
}

async function senses(word, pos) {
  const { domains } = await call("GET", "info");
  const rankings = await Promise.all(domains.map((domain) => lookUp("senses", word, { pos, domain })));
  if (!rankings[0]) return null;
  const listed = ({ senses }) =>
    bars(
      senses.slice(0, 4).map(({ definition, score, neighbours }) => ({
        label: definition,
        share: score,
        value: percent(score),
        note: neighbours.join(", "),
      })),
    );
  const body = rankings[0].fallback
    ? [muted("The corpus has too little to rank them by."), ...rankings[0].senses.map((sense) => muted(sense.definition))]
    : columns(domains.map((domain, at) => [domain, listed(rankings[at])]));
  const reading = ({ lemma, pos }) => `“${lemma}”${pos ? ` (${pos})` : ""}`;
  const others = rankings[0].other_readings.map(reading).join(", ");
  const shown = card(`The commonest senses of ${reading(rankings[0])}, by domain`, body, others && muted(`It may also be ${others}.`));
  shown.classList.add("wide");
  return shown;
}

async function preferences(word, pos) {
  if ((pos || (await lookUp("thesaurus", word, { k: 1 }))?.pos) !== "VERB") return null;
  const relations = ["subject", "object"];
  const found = await Promise.all(relations.map((relation) => lookUp("preferences", word, { relation, top: 5 })));
  if (!found[0]) return null;
  const listed = ({ classes }) =>
    classes.length
      ? bars(classes.map(({ members, probability }) => ({ label: members.slice(0, 3).join(", "), share: probability, value: percent(probability) })))
      : muted("Too few were seen.");
  return card("What the verb takes", columns(relations.map((relation, at) => [`As its ${relation}`, listed(found[at])])));
}

async function literalness(phrase) {
  if (!phrase.includes(" ")) return null;
  const scored = async ([kind, label]) => {
    const answer = await post("compositionality", { kind, phrases: [phrase] }).catch((error) => {
      if (error.status !== 422) throw error;
    });
    const { score, frequency } = answer?.results[0] ?? {};
    return frequency && { frequency, label, share: score, value: score.toFixed(2), note: `seen ${frequency.toLocaleString()} times` };
  };
  const rows = (await Promise.all(Object.entries(KINDS).map(scored))).filter(Boolean);
  rows.sort((one, other) => other.frequency - one.frequency);
  return rows.length ? card("How literal it is", bars(rows.slice(0, 1)), muted("From about 0 for an idiom to 1 for a plain phrase.")) : null;
}

onSubmit($("look-up-form"), () =>
  report("Looking it up…", async (isCurrent) => {
    const word = $("look-up-word").value.trim();
    const pos = $("look-up-pos").value;
    const cards = await Promise.all([literalness, senses, neighbours, preferences].map((part) => part(word, pos)));
    if (!isCurrent()) return;
    $("entry").replaceChildren(...cards.filter(Boolean));
    if (cards.some(Boolean)) return;
    // The service's own refusal names the nearest spellings, or the parts of speech that the word does have.
    await call("GET", `thesaurus/${encodeURIComponent(word)}${pos && `?pos=${pos}`}`);
    return `Nothing is known of “${word}”.`;
  }),
);
