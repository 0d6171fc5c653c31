// A person's graph or a community's, within another page. A click leads to a person's page.
import { star } from "./focus.js";
import { showLegend } from "./legend.js";
import { NetworkMap } from "./map.js";

const LEGEND_ENTRIES = 6;

async function show(root) {
  const map = new NetworkMap(root);
  const parameters = new URLSearchParams(root.dataset.view);
  await map.load(parameters);
  const { scene } = map;
  root.hidden = !scene.ids.length;
  const centre = scene.rows.get(Number(parameters.get("around")));
  if (centre !== undefined) map.focus = star(scene.mark(centre), scene.neighbours(centre));
  map.addEventListener("choose", ({ detail: id }) => {
    if (id) location.assign(root.dataset.person.replace("/0/", `/${id}/`));
  });
  showLegend(root.querySelector(".legend"), scene.legend.slice(0, LEGEND_ENTRIES));
  map.rest();
}

for (const root of document.querySelectorAll("[data-view]")) {
  show(root).catch(() => {
    root.querySelector("figcaption").textContent = "The graph could not be loaded.";
  });
}
