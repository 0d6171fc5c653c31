// Paints one picture of a scene: ground, links, dots, the people in focus, and labels.
import { Labels } from "./labels.js";

const CROWD = 3000; // with more people in sight, the picture is of groups
const LINKS_OVER_A_CROWD = 1200;
const PIXELS_A_NAME = 7500;
const LEADING = 6; // in a small graph, so many are named even if that covers a dot
const SHORT_LINK = 120; // pixels; longer links fade
const BEND = 0.12;

export function radiusOf(scene, camera, row) {
  const size = row === undefined ? 0 : scene.sizes[row] / 255;
  if (scene.apart) return 2.5 + 6.5 * size;
  const least = Math.min(4, 0.6 * camera.scale ** 0.6);
  return least + size * Math.min(13, 5 * least);
}

function curve(pen, [x1, y1], [x2, y2]) {
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.quadraticCurveTo((x1 + x2) / 2 + (y2 - y1) * BEND, (y1 + y2) / 2 - (x2 - x1) * BEND, x2, y2);
  pen.stroke();
}

function disc(pen, [x, y], radius, outlined) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  if (outlined) pen.stroke();
}

export class Painting {
  // A focus has `people` who stand out, `others` beside them, and `links` as pairs of these.
  constructor(pen, { scene, ground, camera, theme, focus }) {
    Object.assign(this, { pen, scene, ground, camera, theme, focus });
    this.colours = scene.legend.map(({ hue }) => theme.dot(hue));
    this.crowded = scene.rowsWithin(camera.box).length > CROWD;
    this.strength = focus && !scene.apart ? 0.3 : 1;
  }

  // Fills `reach`, a camera with a wider frame, and gives the labels that were written.
  paint(reach, covered) {
    const { pen, camera } = this;
    pen.fillStyle = this.theme.card;
    pen.fillRect(0, 0, reach.width, reach.height);
    pen.translate((reach.width - camera.width) / 2, (reach.height - camera.height) / 2);
    if (this.ground) this.paintGround();
    this.paintLinks();
    this.paintDots(this.scene.rowsWithin(reach.box));
    if (this.focus) this.paintFocus();
    return this.writeLabels(covered);
  }

  place(row) {
    return this.camera.toScreen(this.scene.point(row));
  }

  radius(row) {
    return radiusOf(this.scene, this.camera, row);
  }

  paintGround() {
    const {
      pen,
      camera,
      ground: { image, corner, unit },
    } = this;
    pen.globalAlpha = (this.crowded ? 0.2 : 0.07) * this.strength;
    pen.drawImage(
      image,
      ...camera.toScreen(corner),
      image.width * unit * camera.scale,
      image.height * unit * camera.scale,
    );
  }

  paintLinks() {
    const { pen, scene, camera } = this;
    const links = this.crowded ? scene.links.slice(0, LINKS_OVER_A_CROWD) : scene.links;
    const ink =
      Math.min(0.55, 22 / Math.sqrt(links.length)) * (this.crowded ? 0.6 : 1) * this.strength;
    for (const { a, b, strength } of links) {
      const from = this.place(a);
      const to = this.place(b);
      const fading = Math.min(1, SHORT_LINK / Math.hypot(from[0] - to[0], from[1] - to[1]));
      const leaves = !(camera.sees(from) && camera.sees(to));
      pen.globalAlpha = ink * (leaves ? 0.12 : Math.max(0.3, fading));
      pen.lineWidth =
        this.crowded || leaves
          ? 0.8
          : Math.min(3, 0.8 * Math.sqrt(strength / links.at(-1).strength));
      pen.strokeStyle = this.colours[scene.colours[scene.sizes[a] > scene.sizes[b] ? a : b]];
      curve(pen, from, to);
    }
  }

  // The smallest dots go first, as squares, which are far quicker to draw and look the same.
  paintDots(rows) {
    const { pen, scene } = this;
    const large = [];
    Object.assign(pen, {
      globalAlpha: 0.9 * this.strength,
      strokeStyle: this.theme.card,
      lineWidth: 0.8,
    });
    for (const [colour, alike] of Map.groupBy(rows, (row) => scene.colours[row])) {
      pen.fillStyle = this.colours[colour];
      for (const row of alike) {
        const radius = this.radius(row);
        const [x, y] = this.place(row);
        if (radius > 2.4) large.push(row);
        else if (radius > 1.3) disc(pen, [x, y], radius);
        else pen.fillRect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
      }
    }
    pen.globalAlpha = this.strength;
    for (const row of large.sort((a, b) => scene.sizes[b] - scene.sizes[a])) {
      pen.fillStyle = this.colours[scene.colours[row]];
      disc(pen, this.place(row), this.radius(row), true);
    }
  }

  paintFocus() {
    const { pen, scene, camera, theme, focus } = this;
    for (const [from, to] of focus.links) {
      const main = focus.people.includes(from) && focus.people.includes(to);
      const ink = Math.min(0.6, 4 / Math.sqrt(focus.links.length));
      if (main) {
        Object.assign(pen, { strokeStyle: theme.ink, globalAlpha: 0.9, lineWidth: 2.5 });
      } else {
        pen.strokeStyle = theme.muted;
        pen.globalAlpha = camera.sees(camera.toScreen(to.point)) ? ink : 0.25 * ink;
        pen.lineWidth = Math.min(3, 0.8 * Math.sqrt(to.strength));
      }
      curve(pen, camera.toScreen(from.point), camera.toScreen(to.point));
    }
    pen.globalAlpha = 1;
    for (const person of [...focus.others, ...focus.people]) {
      const row = scene.rows.get(person.id);
      const main = focus.people.includes(person);
      pen.fillStyle = this.colours[scene.colours[row]] ?? theme.muted;
      Object.assign(
        pen,
        main
          ? { strokeStyle: theme.ink, lineWidth: 2.5 }
          : { strokeStyle: theme.card, lineWidth: 1 },
      );
      disc(pen, camera.toScreen(person.point), this.markRadius(person), true);
    }
  }

  markRadius(person) {
    return Math.max(
      this.focus?.people.includes(person) ? 6 : 2.5,
      this.radius(this.scene.rows.get(person.id)),
    );
  }

  writeLabels(covered) {
    const { scene, camera, focus } = this;
    const labels = new Labels(this.pen, camera, this.theme, covered);
    const { people = [], others = [] } = focus ?? {};
    const done = new Set();
    // Whether a label was written. Each person gets one try.
    const name = (person) => {
      if (done.has(person.id)) return false;
      done.add(person.id);
      const at = camera.toScreen(person.point);
      return labels.person(person.name, at, this.markRadius(person), people.includes(person));
    };
    const keepClear = (rows) =>
      rows.forEach((row) => labels.keepClear(this.place(row), 0.8 * this.radius(row)));

    people.forEach(name);
    for (const person of people)
      labels.keepClear(camera.toScreen(person.point), this.markRadius(person));
    if (scene.apart) {
      const leading = focus
        ? others.toSorted((a, b) => b.strength - a.strength)
        : [...scene.named.keys()].map((row) => scene.mark(row));
      leading.slice(0, LEADING).forEach(name);
      keepClear([...scene.named.keys()]);
    }
    others.forEach(name);
    for (const { label, x, y, people: count, hue } of scene.regions) {
      const size = Math.round(Math.min(20, 9 + (Math.sqrt(count) * camera.scale) / 8));
      labels.region(label, camera.toScreen([x, y]), size, hue);
    }
    if (this.crowded || this.strength < 1) return labels.written;

    let room = (camera.width * camera.height) / PIXELS_A_NAME;
    keepClear([...scene.named.keys()].slice(0, room));
    for (const row of scene.named.keys()) {
      if (room > 0 && name(scene.mark(row))) room--;
    }
    return labels.written;
  }
}
