// The explorer's page. Its address holds the filters, the people chosen and the part in sight.
import { count, figure } from "./elements.js";
import { followFinder } from "./finder.js";
import { line, star } from "./focus.js";
import { showLegend } from "./legend.js";
import { NetworkMap } from "./map.js";
import { Panel } from "./panel.js";
import { boundsOf } from "./scene.js";
import { savePicture } from "./snapshot.js";

const CLOSE_UP = 16; // pixels to a unit, at which a person's team can be read

const root = document.querySelector(".explorer");
const part = (selector) => root.querySelector(selector);
const form = part(".filters");
const map = new NetworkMap(root, { ownsWheel: true });
const panel = new Panel(part(".side"), (id) => choose({ person: id }, true));
const arrivedAt = new URLSearchParams(location.search);
let chosen = { person: arrivedAt.get("person"), to: arrivedAt.get("to") };

const isSet = ([name, value]) => value && value !== form.elements[name]?.dataset.default;
const filters = () => new URLSearchParams([...new FormData(form)].filter(isSet));
const report = (problem) => () => {
  part("#summary").textContent = problem;
};

function writeAddress() {
  const { x, y, scale } = map.camera;
  const at = map.isHome ? "" : [x.toFixed(2), y.toFixed(2), scale.toFixed(3)].join("_");
  const state = Object.entries({ ...chosen, at }).filter(isSet);
  const query = String(new URLSearchParams([...map.parameters, ...state]));
  history.replaceState(null, "", query ? `${location.pathname}?${query}` : location.pathname);
}

function cameraInAddress() {
  const [x, y, scale] = (arrivedAt.get("at") ?? "").split("_").map(Number);
  if (![x, y, scale].every(Number.isFinite) || scale <= 0) return undefined;
  return map.camera.with({ x, y, scale: map.allowed(scale) });
}

// Clear of the panel, where that lies over the map.
function cameraOn(people) {
  const { camera } = map;
  const side = panel.root;
  const hidden = getComputedStyle(side).position === "absolute" ? side.offsetWidth : 0;
  const room = camera.with({ width: (camera.width - hidden) * 0.85, height: camera.height * 0.85 });
  const bounds = boundsOf(people.flatMap(({ point }) => point));
  const { x, y, scale } = room.fitted(bounds, Math.max(CLOSE_UP, map.home.scale));
  return camera.with({ x, y, scale }).panned(-hidden / 2, 0);
}

async function showChosen() {
  for (const name of ["person", "chain"]) map.asker.drop(name);
  const wanted = { person: chosen.person, to: chosen.to ?? "" };
  const names = [];
  if (chosen.person) names.push("person");
  if (chosen.person && chosen.to) names.push("chain");
  const requests = names.map((name) => map.asker.ask(name, map.parameters, wanted));
  const answers = await Promise.all(requests).catch(() => {
    report("That person is not on the map.")();
    chosen = {};
    return [];
  });
  if (answers.includes(undefined)) return false;
  const [person, chain] = answers;
  map.hover(undefined);
  if (chain?.people.length) map.focus = line(chain.people);
  else if (person) map.focus = star(person, person.neighbours);
  else map.focus = undefined;
  panel.show(person, chain);
  return true;
}

async function choose(people, fly) {
  chosen = people;
  if (!(await showChosen())) return;
  map.rest();
  if (fly && map.focus?.people.length) map.flyTo(cameraOn(map.focus.people));
}

function firstCamera() {
  const linked = cameraInAddress();
  if (linked) return linked;
  return map.focus?.people.length ? cameraOn(map.focus.people) : map.home;
}

async function showFiltered() {
  const parameters = filters();
  const first = !map.scene;
  const wasHome = first || map.isHome;
  root.ariaBusy = "true";
  if (!(await map.load(parameters))) return;
  const { scene } = map;
  part("#summary").textContent = scene.ids.length
    ? `${count(scene.ids.length, "person", "people")} and ${count(scene.linkCount, "link")}`
    : "No one matches these filters.";
  part("#size-key").textContent =
    `Size is ${form.elements.size.value}, up to ${figure(scene.largest)}.`;
  showLegend(part(".legend"), scene.legend);
  for (const link of root.querySelectorAll("[data-follows-view]")) link.search = parameters;
  await showChosen();
  if (wasHome || !scene.rowsWithin(map.camera.box).length) map.camera = map.home;
  if (first) map.camera = firstCamera();
  map.rest();
}

function refresh() {
  if (form.reportValidity()) showFiltered().catch(report("The network could not be loaded."));
}

form.addEventListener("change", refresh);
form.addEventListener("submit", (event) => event.preventDefault());
map.addEventListener("rest", writeAddress);
map.addEventListener("choose", ({ detail: id }) => choose({ person: id }));
followFinder(part("#find"), map.asker, (id) => choose({ person: id }, true));
followFinder(part("#find-chain"), map.asker, (id) => choose({ ...chosen, to: id }, true));
part("#close").addEventListener("click", () => {
  choose({});
  map.canvas.focus();
});
// Groups are named on the map itself.
part("#png").addEventListener("click", () =>
  savePicture(map, form.elements.colour.value !== "group"),
);
refresh();
