// Makes each <figure data-graph="URL"> an interactive graph: pan, zoom, hover and click through.
import { Picture } from "./graph_picture.js";

const KEYS = {
  ArrowLeft: (picture) => picture.pan(40, 0),
  ArrowRight: (picture) => picture.pan(-40, 0),
  ArrowUp: (picture) => picture.pan(0, 40),
  ArrowDown: (picture) => picture.pan(0, -40),
  "+": (picture) => picture.zoom(1.25),
  "=": (picture) => picture.zoom(1.25),
  "-": (picture) => picture.zoom(0.8),
  0: (picture) => picture.fit(),
};
const CLICK_SLACK = 5; // pixels that a pointer may travel and still click

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function describe(node) {
  const together = node.together ? `, ${node.together} together` : "";
  return [node.name, count(node.papers, "paper") + together, node.topic, node.elsewhere && "Not on the staff list"].filter(Boolean).join("\n");
}

function followPointers(canvas, picture, tip) {
  const pressed = new Map();
  let travelled = 0;
  const point = (event) => ({ x: event.offsetX, y: event.offsetY });
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const hover = (node) => {
    picture.highlight(node);
    tip.hidden = !node;
    tip.textContent = node ? describe(node) : "";
    canvas.style.cursor = node ? "pointer" : "";
  };

  canvas.addEventListener("pointerdown", (event) => {
    travelled = pressed.size ? Infinity : 0;
    pressed.set(event.pointerId, point(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), point(event)];
    if (!before) return hover(picture.nodeAt(now));
    const other = [...pressed.values()].find((finger) => finger !== before);
    if (other) picture.zoom(distance(now, other) / (distance(before, other) || 1), other);
    else picture.pan(now.x - before.x, now.y - before.y);
    travelled += distance(now, before);
    pressed.set(event.pointerId, now);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => pressed.delete(event.pointerId));
  }
  canvas.addEventListener("pointerleave", () => hover(undefined));
  canvas.addEventListener("click", (event) => {
    const node = travelled < CLICK_SLACK && picture.nodeAt(point(event));
    if (node) location.assign(node.url);
  });
  canvas.addEventListener("wheel", (event) => {
    // A plain wheel scrolls the page, unless the reader has clicked into the graph.
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== canvas) return;
    event.preventDefault();
    picture.zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 200), point(event));
  }, { passive: false });
}

async function show(figure) {
  const canvas = figure.querySelector("canvas");
  const response = await fetch(figure.dataset.graph);
  if (!response.ok) throw new Error(response.statusText);
  const picture = new Picture(canvas, await response.json());

  followPointers(canvas, picture, figure.querySelector(".tip"));
  canvas.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](picture);
  });
  for (const button of figure.querySelectorAll("[data-zoom]")) {
    const factor = Number(button.dataset.zoom);
    button.addEventListener("click", () => (factor ? picture.zoom(factor) : picture.fit()));
  }
  new ResizeObserver(() => picture.fit()).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => picture.draw());
  picture.fit();
  figure.picture = picture;
}

for (const figure of document.querySelectorAll("[data-graph]")) {
  show(figure).catch(() => {
    figure.querySelector("figcaption").textContent = "The graph could not be loaded.";
  });
}
