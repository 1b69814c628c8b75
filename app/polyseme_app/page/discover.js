// Discover: cluster a word's uses, name, merge and correct the clusters, and train a model on them.

import { call, post } from "./api.js";
import { $, chips, html, onSubmit, percent, reporter, setOptions } from "./dom.js";
import { tryModel } from "./read.js";
import { colourOf, scatter, swatch } from "./scatter.js";
import { csvOf, findUses, linesOf, recordsOf } from "./uses.js";

const EXAMPLE = `The chemical plant employs four hundred workers.
Water the plant every morning and keep its leaves in the sun.
The nuclear plant supplies electricity to the whole region.
This plant flowers in spring and its seeds ripen in autumn.
The company will close its assembly plant and cut production.
Bees visit the plant for the nectar in its purple flowers.
Engineers shut down the power plant to repair a turbine.
The roots of the plant draw minerals from the soil.
A strike at the steel plant has halted all deliveries.
She grows a tomato plant and some herbs in the garden.
The new plant will manufacture batteries for electric cars.
The plant is a shrub with thorny stems and red berries.`;
const PAGE = 100;
const NEW = "new";

const report = reporter($("discover-status"));
const reportTraining = reporter($("train-status"));
let [word, uses, clusters, shown] = ["", [], [], PAGE];
let [scope, hasUnsavedEdits] = ["", false];

const summary = () => `Found ${clusters.length} ${clusters.length > 1 ? "senses" : "sense"} in ${scope}`;
const membersOf = (cluster) => uses.filter((use) => use.cluster === cluster);
const clusterOptions = () => clusters.map((cluster) => [cluster.id, cluster.name]);
const clusterOf = (id) => clusters.find((cluster) => String(cluster.id) === id);

/** Names become labels, so two clusters must not have one by accident. */
function freeName(wanted) {
  let name = wanted;
  for (let number = 2; clusters.some((cluster) => cluster.name === name); number++) name = `${wanted} ${number}`;
  return name;
}

function discover() {
  if (hasUnsavedEdits && !confirm("Start again, and lose your names and corrections?")) return;
  report("Finding the senses…", async (isCurrent) => {
    const [file] = $("discover-file").files;
    const wanted = $("discover-word").value.trim();
    const options = { word: wanted || null, text_column: $("discover-column").value.trim() || null, encoding: $("discover-encoding").value || null };
    const records = file ? await recordsOf(file, options).catch(explainFile) : linesOf($("discover-text").value);
    if (!records.length) throw new Error("Paste some sentences, or choose a file that has some.");
    const found = await findUses(records, wanted);
    if (!found.uses.length) throw new Error(`No use of “${wanted}” was found. At ${found.skipped[0]}`);
    const answer = await post("cluster", { instances: found.uses.map((use) => use.instance), k: Number($("discover-k").value) || "auto" });
    if (!isCurrent()) return;
    [word, uses, clusters, shown, hasUnsavedEdits] = [wanted, found.uses, [], PAGE, false];
    for (const cluster of answer.clusters) clusters.push({ ...cluster, name: freeName(cluster.name ?? `sense ${cluster.id + 1}`) });
    uses.forEach((use, at) => Object.assign(use, { cluster: clusters[answer.labels[at]], point: answer.points[at] }));
    $("train-name").value = word.replace(/[^A-Za-z0-9]+/g, "-").replace(/^-/, "");
    reportTraining("", () => {});
    draw();
    const cut = found.isCut ? "the first " : "";
    const skipped = found.skipped.length ? ` Left out: ${found.skipped.length > 1 ? `${found.skipped.length} lines, such as ` : ""}${found.skipped[0]}` : "";
    scope = `${cut}${uses.length} uses of “${word}”.${skipped}`;
    return summary();
  });
}

function explainFile(error) {
  $("file-options").open = true;
  throw new Error(error.message.replace(/(with|as in) --[\w-]+( cp1252)?/, "under File options"));
}

function draw() {
  clusters = clusters.filter((cluster) => membersOf(cluster).length);
  $("found").hidden = false;
  $("scatter").replaceChildren(scatter(uses, reveal));
  $("clusters").replaceChildren(...clusters.map(clusterCard));
  drawConcordance();
}

function redrawEdited() {
  hasUnsavedEdits = true;
  draw();
  report("", summary);
}

function clusterCard(cluster) {
  const rename = ({ target }) => {
    const wanted = target.value.trim();
    if (wanted && wanted !== cluster.name) [cluster.name, hasUnsavedEdits] = [freeName(wanted), true];
    target.value = cluster.name;
    // The cards stay as they are, so that the keyboard keeps its place.
    for (const option of $("found").querySelectorAll(`option[value="${cluster.id}"]`)) option.textContent = cluster.name;
  };
  const merge = (event) => {
    event.preventDefault();
    const into = clusterOf(others.value);
    membersOf(cluster).forEach((use) => (use.cluster = into));
    into.keywords = [...new Set([...into.keywords.slice(0, 5), ...cluster.keywords.slice(0, 3)])];
    redrawEdited();
    $(`name-${into.id}`).focus();
  };
  const twin = clusters.find((other) => other !== cluster && other.definition === cluster.definition);
  const others = setOptions(html("select"), clusterOptions().filter(([id]) => id !== cluster.id), twin?.id);
  const name = html("input", { id: `name-${cluster.id}`, value: cluster.name, size: 14, maxlength: 200, onchange: rename });
  const count = membersOf(cluster).length;
  const merging = [html("label", {}, "Merge into", others), html("button", { type: "button", onclick: merge }, "Merge")];
  return html(
    "div",
    { class: "card cluster", style: colourOf(cluster) },
    html("div", { class: "controls" }, html("label", {}, swatch(cluster), `Name (${count} ${count > 1 ? "uses" : "use"})`, name), clusters.length > 1 && merging),
    cluster.definition && html("p", { class: "muted" }, `Nearest in WordNet: ${cluster.definition}`),
    chips(cluster.keywords),
  );
}

function listed() {
  const only = clusterOf($("concordance-filter").value);
  return only ? membersOf(only) : uses;
}

function drawConcordance() {
  setOptions($("concordance-filter"), [["", "all uses"], ...clusterOptions()]);
  $("concordance").replaceChildren(...listed().slice(0, shown).map(concordanceLine));
  $("more").hidden = listed().length <= shown;
}

function concordanceLine(use) {
  const id = `use-${uses.indexOf(use)}`;
  const correct = ({ target }) => {
    if (target.value === NEW) clusters.push({ id: Math.max(...clusters.map((one) => one.id)) + 1, name: freeName("new sense"), keywords: [] });
    use.cluster = clusterOf(target.value) ?? clusters.at(-1);
    redrawEdited();
    ($(id) ?? $("concordance-filter")).focus();
  };
  const choice = html("select", { id, "aria-label": `Sense in: ${use.before}${use.word}${use.after}`, onchange: correct });
  return html(
    "li",
    { style: colourOf(use.cluster) },
    html("span", { class: "before" }, use.before),
    html("b", {}, use.word),
    html("span", {}, use.after),
    setOptions(choice, [...clusterOptions(), [NEW, "a new sense…"]], use.cluster.id),
  );
}

function reveal(use) {
  if (!listed().includes(use)) $("concordance-filter").value = "";
  shown = Math.max(shown, listed().indexOf(use) + 1);
  drawConcordance();
  $(`use-${uses.indexOf(use)}`).focus();
}

function train() {
  reportTraining("Training…", async () => {
    const name = $("train-name").value.trim();
    const { models } = await call("GET", "models");
    if (models.some((model) => model.name === name) && !confirm(`Replace the model “${name}” and its sentences?`)) return "The old model was kept.";
    const instances = uses.map((use) => ({ ...use.instance, word, label: use.cluster.name }));
    const model = await call("PUT", `models/${encodeURIComponent(name)}`, { instances });
    const agreement = model.accuracy === null ? "" : ` With each use held out in turn, it agrees with ${percent(model.accuracy)} of these labels.`;
    hasUnsavedEdits = false;
    tryModel(name, uses[0].instance.text);
    const link = html("a", { href: "#read" }, "Try it on new text");
    return [`Trained “${name}”.${agreement} `, link];
  });
}

setOptions($("discover-k"), [["auto", "as many as it finds"], ...Array.from({ length: 9 }, (_, at) => [at + 2, `${at + 2}`])]);
onSubmit($("discover-form"), discover);
onSubmit($("train-form"), train);
$("discover-text").addEventListener("input", () => ($("discover-file").value = ""));
$("discover-example").addEventListener("click", () => {
  [$("discover-text").value, $("discover-word").value, $("discover-file").value] = [EXAMPLE, "plant", ""];
  discover();
});
addEventListener("beforeunload", (event) => hasUnsavedEdits && event.preventDefault());
$("concordance-filter").addEventListener("change", drawConcordance);
$("more").addEventListener("click", () => {
  shown += PAGE;
  drawConcordance();
});
$("download").addEventListener("click", () => {
  const link = html("a", { href: URL.createObjectURL(csvOf(uses, word)), download: `${word}-senses.csv` });
  link.click();
  hasUnsavedEdits = false;
  URL.revokeObjectURL(link.href);
});
