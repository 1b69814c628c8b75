// Building elements. Text only ever goes in as text nodes, so a user's text cannot become markup.

export const $ = (id) => document.getElementById(id);

function filled(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const html = (tag, properties = {}, ...children) => filled(document.createElement(tag), properties, children);

export const svg = (tag, properties = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);

export const card = (title, ...children) => html("div", { class: "card" }, html("h2", {}, title), ...children);

export const muted = (text) => html("p", { class: "muted" }, text);

export const chips = (words) => html("ul", { class: "chips" }, words.map((word) => html("li", {}, word)));

export const percent = (share) => `${Math.round(100 * share)}%`;

export const columns = (parts) =>
  html("div", { class: "columns" }, parts.map(([title, body]) => html("div", {}, html("h3", {}, title), body)));

/** Each row has a label, a share of the full width, and perhaps a value and a note. */
export function bars(rows) {
  const item = ({ label, share, value, note }) =>
    html(
      "li",
      {},
      html("div", { class: "head" }, html("span", {}, label), html("span", { class: "value" }, value)),
      html("div", { class: "bar", style: { width: percent(Math.min(Math.max(share, 0), 1)) } }),
      note && html("small", {}, note),
    );
  return html("ol", { class: "bars" }, rows.map(item));
}

/** Options are pairs of a value and its text. The choice stays if it is still there. */
export function setOptions(select, options, chosen = select.value) {
  select.replaceChildren(...options.map(([value, text]) => html("option", { value }, text)));
  if (options.some(([value]) => String(value) === String(chosen))) select.value = chosen;
  return select;
}

/** Run a task, showing its progress and any error. It is told whether a later task has taken its place. */
export function reporter(status) {
  let latest = 0;
  return async (waiting, task) => {
    const own = ++latest;
    const show = (message, failed) => {
      if (own !== latest) return;
      status.replaceChildren(...[message ?? []].flat());
      status.classList.toggle("error", failed);
    };
    show(waiting, false);
    try {
      show(await task(() => own === latest), false);
    } catch (error) {
      show(error.message, true);
    }
  };
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
