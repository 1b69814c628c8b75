// Calls to the service that served this page.

import { $ } from "./dom.js";

let asking = null;

function askForKey() {
  asking ??= new Promise((resolve) => {
    const dialog = $("key-dialog");
    if (sessionStorage.getItem("key")) $("key-note").textContent = "That key was refused. Try again.";
    dialog.returnValue = $("key").value = "";
    const closed = () => {
      asking = null;
      // A header holds bytes, so a key is sent as UTF-8.
      if (dialog.returnValue) sessionStorage.setItem("key", String.fromCharCode(...new TextEncoder().encode($("key").value)));
      resolve(Boolean(dialog.returnValue));
    };
    dialog.addEventListener("close", closed, { once: true });
    dialog.showModal();
  });
  return asking;
}

export async function call(method, path, body) {
  const key = sessionStorage.getItem("key");
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(path, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error("The service does not answer. Is it still running?");
  });
  if (response.status === 401 && (key !== sessionStorage.getItem("key") || (await askForKey()))) {
    return call(method, path, body);
  }
  const answer = await response.json().catch(() => ({ detail: `The service answered ${response.status}.` }));
  if (!response.ok) throw Object.assign(new Error(answer.detail), answer);
  return answer;
}

export const post = (path, body) => call("POST", path, body);

/** Gives null for a word that the service does not know. */
export async function lookUp(path, word, query) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  try {
    return await call("GET", `${path}/${encodeURIComponent(word)}?${given}`);
  } catch (error) {
    if (["word_not_found", "no_relations", "language_mismatch"].includes(error.code)) return null;
    throw error;
  }
}
