// The canvas that shows a network. A picture is painted once the view rests; while it moves, the
// last picture is slid and scaled, so that moving costs the same however many people there are.
// Events: "choose" (detail: a person's id, or null) and "rest".
import { Camera } from "./camera.js";
import { count } from "./elements.js";
import { followGestures } from "./gestures.js";
import { groundOf } from "./ground.js";
import { Painting, radiusOf } from "./painting.js";
import { Asker } from "./requests.js";
import { Scene } from "./scene.js";
import { themeOf } from "./theme.js";

const REST_MS = 140;
const FLIGHT_MS = 650;
const OVERSCAN = 1.6;
const MOST_SCALE = 90;
const FITTED_SCALE = 30; // a few people are not spread over the whole canvas
const REACH = 8; // pixels by which a pointer may miss a dot

export class NetworkMap extends EventTarget {
  constructor(root, { ownsWheel = false } = {}) {
    super();
    this.root = root;
    this.canvas = root.querySelector("canvas");
    this.tip = root.querySelector(".tip");
    this.asker = new Asker(root.dataset.network);
    this.camera = new Camera(this.size);
    this.theme = themeOf(root);
    this.ownsWheel = ownsWheel;
    root.map = this;
  }

  get size() {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  // Shows the view that these parameters ask for, unless a later call overtakes this one.
  async load(parameters) {
    this.asker.drop("detail");
    const answer = await this.asker.ask("scene", parameters);
    if (!answer) return false;
    const first = !this.scene;
    Object.assign(this, {
      parameters,
      scene: new Scene(answer),
      ground: undefined,
      detailBox: undefined,
    });
    this.hover(undefined);
    if (first) this.start();
    return true;
  }

  start() {
    this.camera = this.home;
    followGestures(this, this.ownsWheel);
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      Object.assign(this, { theme: themeOf(this.root), ground: undefined });
      this.rest();
    });
  }

  resize() {
    const { width, height } = this.size;
    if (!width || (width === this.camera.width && height === this.camera.height)) return;
    const wasHome = this.isHome;
    this.camera = this.camera.with({ width, height });
    if (wasHome) this.camera = this.home;
    this.rest();
  }

  get home() {
    return this.camera.fitted(
      this.scene.bounds,
      this.scene.apart ? this.camera.width / 2.3 : FITTED_SCALE,
    );
  }

  get isHome() {
    return ["x", "y", "scale"].every((name) => this.camera[name] === this.home[name]);
  }

  fit() {
    this.moveTo(this.home);
  }

  pan(dx, dy) {
    this.moveTo(this.camera.panned(dx, dy));
  }

  zoom(factor, around) {
    this.moveTo(this.camera.scaled(this.allowed(this.camera.scale * factor), around));
  }

  allowed(scale) {
    const { scale: fitted } = this.home;
    const least = Math.min(fitted / 2, this.camera.scale);
    const most = Math.max(MOST_SCALE, 8 * fitted);
    return Math.max(least, Math.min(scale, most));
  }

  moveTo(camera) {
    cancelAnimationFrame(this.flight);
    this.camera = camera;
    this.hover(undefined);
    this.showSoon();
    this.root.ariaBusy = "true";
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.rest(), REST_MS);
  }

  flyTo(target) {
    const from = this.camera;
    const began = performance.now();
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : FLIGHT_MS;
    const advance = () => {
      const time = duration ? Math.min(1, (performance.now() - began) / duration) : 1;
      this.moveTo(time < 1 ? from.towards(target, time * time * (3 - 2 * time)) : target);
      if (time < 1) this.flight = requestAnimationFrame(advance);
    };
    advance();
  }

  // Paints the view afresh, then again with the names and links of what is now in sight.
  async rest() {
    const { scene, camera } = this;
    clearTimeout(this.resting);
    this.paint();
    this.dispatchEvent(new Event("rest"));
    const box = this.isHome ? undefined : JSON.stringify(camera.box);
    if (!scene.complete && box !== this.detailBox) {
      this.root.ariaBusy = "true";
      // Without it the picture lacks some names, and the next rest asks again.
      const detail = await this.asker
        .ask("detail", this.parameters, camera.box)
        .catch(() => undefined);
      if (scene !== this.scene || camera !== this.camera) return;
      if (detail) {
        scene.takeDetail(detail);
        this.detailBox = box;
        this.paint();
      }
    }
    this.root.ariaBusy = "false";
  }

  // A new canvas with the view on it, `margin` times as wide and high as what is in sight.
  picture(density, margin = 1, covered = []) {
    const { scene, camera, theme, focus } = this;
    const widened = (length) => length + 2 * Math.round((length * (margin - 1)) / 2);
    const reach = camera.with({ width: widened(camera.width), height: widened(camera.height) });
    const image = new OffscreenCanvas(reach.width * density, reach.height * density);
    const pen = image.getContext("2d", { alpha: false });
    pen.scale(density, density);
    if (!scene.apart) this.ground ??= groundOf(scene, theme);
    const labels = new Painting(pen, { scene, ground: this.ground, camera, theme, focus }).paint(
      reach,
      covered,
    );
    return { image, reach, labels };
  }

  paint() {
    const frame = this.canvas.getBoundingClientRect();
    const covered = [...this.root.querySelectorAll("[data-covers]")].map((part) => {
      const { x, y, width: w, height: h } = part.getBoundingClientRect();
      return { x: x - frame.x, y: y - frame.y, w, h };
    });
    this.painted = this.picture(devicePixelRatio, OVERSCAN, covered);
    this.show();
  }

  showSoon() {
    this.showing ??= requestAnimationFrame(() => {
      this.showing = undefined;
      this.show();
    });
  }

  show() {
    if (!this.painted) return;
    const {
      canvas,
      camera,
      painted: { image, reach },
    } = this;
    const [width, height] = [camera.width, camera.height].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d", { alpha: false });
    pen.resetTransform();
    pen.fillStyle = this.theme.card;
    pen.fillRect(0, 0, width, height);
    const corner = camera
      .toScreen(reach.toMap([0, 0]))
      .map((at) => Math.round(at * devicePixelRatio));
    const growth = camera.scale / reach.scale;
    pen.drawImage(image, ...corner, image.width * growth, image.height * growth);
    if (this.hovered === undefined) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { strokeStyle: this.theme.ink, lineWidth: 2 });
    pen.beginPath();
    pen.arc(
      ...this.place(this.hovered),
      radiusOf(this.scene, camera, this.hovered) + 2,
      0,
      2 * Math.PI,
    );
    pen.stroke();
  }

  place(row) {
    return this.camera.toScreen(this.scene.point(row));
  }

  // Only someone whose name is known can be pointed at: far out, those are the largest dots.
  rowNear([x, y], reach = REACH) {
    const focused = this.focus ? [...this.focus.people, ...this.focus.others] : [];
    const rows = [...this.scene.named.keys(), ...focused.map(({ id }) => this.scene.rows.get(id))];
    let nearest;
    for (const row of rows.filter((row) => row !== undefined)) {
      const [atX, atY] = this.place(row);
      const distance = Math.hypot(atX - x, atY - y);
      const inReach = distance - radiusOf(this.scene, this.camera, row) < reach;
      const isNearest = !nearest || distance < nearest.distance;
      if (inReach && isNearest) nearest = { row, distance };
    }
    return nearest?.row;
  }

  // Points at the next person in sight, by size.
  step(by) {
    const rows = [...this.scene.named.keys()].filter((row) => this.camera.sees(this.place(row)));
    const now = rows.indexOf(this.hovered);
    this.hover(rows.at(now < 0 ? Math.min(by, 0) : (now + by) % rows.length));
  }

  hover(row) {
    if (row === this.hovered) return;
    this.hovered = row;
    this.tip.textContent = row === undefined ? "" : this.describe(row);
    this.canvas.classList.toggle("pointing", row !== undefined);
    this.showSoon();
  }

  describe(row) {
    const { scene, focus } = this;
    const isThem = ({ id }) => id === scene.ids[row];
    const other = focus?.others.find(isThem);
    const {
      name,
      papers,
      ours = true,
    } = scene.named.get(row) ?? other ?? focus.people.find(isThem);
    const { label, hue } = scene.legend[scene.colours[row]];
    const amounts = [];
    if (papers) amounts.push(count(papers, "paper"));
    if (other && scene.apart) amounts.push(`${other.strength} together`);
    const lines = [name, amounts.join(", ")];
    if (hue !== null) lines.push(label);
    if (!ours) lines.push("Not on the staff list");
    return lines.filter(Boolean).join("\n");
  }

  choose(row) {
    this.dispatchEvent(new CustomEvent("choose", { detail: this.scene.ids[row] ?? null }));
  }
}
