import "./discover.js";
import "./look-up.js";
import { $ } from "./dom.js";
import { openReader } from "./read.js";

function showView() {
  const name = location.hash.slice(1);
  const view = ["discover", "look-up"].includes(name) ? name : "read";
  for (const link of document.querySelectorAll("nav a")) {
    const current = link.hash === `#${view}`;
    $(link.hash.slice(1)).hidden = !current;
    if (current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  if (view === "read") openReader();
}

addEventListener("hashchange", showView);
showView();
