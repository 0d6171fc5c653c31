// A box that finds people by name and lists them as buttons. Enter takes the first.
import { element } from "./elements.js";

export function followFinder(form, asker, choose) {
  const input = form.querySelector("input");
  const list = form.querySelector("ul");
  const note = (text) => list.replaceChildren(element("li", { className: "muted" }, text));

  function take(id) {
    asker.drop("find");
    list.replaceChildren();
    input.value = "";
    choose(id);
  }

  function entry({ id, name, topic }) {
    const label = [element("bdi", {}, name), " ", element("bdi", { className: "muted" }, topic)];
    const button = element("button", { type: "button", onclick: () => take(id) }, ...label);
    return element("li", {}, button);
  }

  async function search() {
    const q = input.value.trim();
    const found = await asker.ask("find", { q }).catch(() => note("The search failed."));
    if (!found) return undefined;
    list.replaceChildren(...found.matches.map(entry));
    if (q && !found.matches.length) note("No one has that name.");
    return found.matches[0];
  }

  input.addEventListener("input", search);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const first = await search();
    if (first) take(first.id);
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") list.replaceChildren();
    if (!step) return;
    event.preventDefault();
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  });
}
