// Mouse, touch and keyboard on a map's canvas.

const STEP = 40;
const CLICK_SLACK = 5; // pixels that a pointer may travel and still click
const KEYS = {
  ArrowLeft: (map) => map.pan(STEP, 0),
  ArrowRight: (map) => map.pan(-STEP, 0),
  ArrowUp: (map) => map.pan(0, STEP),
  ArrowDown: (map) => map.pan(0, -STEP),
  "+": (map) => map.zoom(1.25),
  "=": (map) => map.zoom(1.25),
  "-": (map) => map.zoom(0.8),
  0: (map) => map.fit(),
  n: (map) => map.step(1),
  p: (map) => map.step(-1),
  Enter: (map) =>
    map.choose(map.hovered ?? map.rowNear([map.camera.width / 2, map.camera.height / 2], Infinity)),
  Escape: (map) => map.choose(undefined),
};

const distance = ([x1, y1], [x2, y2]) => Math.hypot(x1 - x2, y1 - y2);

// With `ownsWheel` false, a plain wheel scrolls the page until the visitor has clicked into the map.
export function followGestures(map, ownsWheel) {
  const { canvas } = map;
  const pressed = new Map();
  const point = (event) => [event.offsetX, event.offsetY];
  let travelled = 0;

  canvas.addEventListener("pointerdown", (event) => {
    travelled = pressed.size ? Infinity : 0;
    pressed.set(event.pointerId, point(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = pressed.get(event.pointerId);
    const now = point(event);
    if (!before) return map.hover(map.rowNear(now));
    const other = [...pressed.values()].find((finger) => finger !== before);
    if (other) map.zoom(distance(now, other) / (distance(before, other) || 1), other);
    else map.pan(now[0] - before[0], now[1] - before[1]);
    travelled += distance(now, before);
    pressed.set(event.pointerId, now);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => pressed.delete(event.pointerId));
  }
  for (const type of ["pointerleave", "blur"])
    canvas.addEventListener(type, () => map.hover(undefined));
  canvas.addEventListener("click", (event) => {
    if (travelled < CLICK_SLACK) map.choose(map.rowNear(point(event)));
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!(ownsWheel || event.ctrlKey || event.metaKey || document.activeElement === canvas))
        return;
      event.preventDefault();
      map.zoom(Math.exp(-Math.max(-50, Math.min(50, event.deltaY)) / 200), point(event));
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](map);
  });
  for (const button of map.root.querySelectorAll("[data-zoom]")) {
    const factor = Number(button.dataset.zoom);
    button.addEventListener("click", () => (factor ? map.zoom(factor) : map.fit()));
  }
}
