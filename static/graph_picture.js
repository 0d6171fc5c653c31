// Draws a graph that the server has laid out. Node 0 is the person whose page it is.

const MARGIN = 46;
const LABEL_HEIGHT = 14;
const ZOOM_RANGE = [0.5, 12];

const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

export class Picture {
  constructor(canvas, { nodes, links }) {
    this.canvas = canvas;
    this.nodes = nodes;
    this.links = links.map(([a, b, papers]) => ({ a: nodes[a], b: nodes[b], papers }));
    const most = Math.max(...nodes.map((node) => node.papers));
    for (const node of nodes) {
      node.radius = 3.5 + 7 * Math.sqrt(node.papers / most);
      node.neighbours = new Set([node]);
    }
    for (const { a, b, papers } of this.links) {
      a.neighbours.add(b);
      b.neighbours.add(a);
      if (a === nodes[0]) b.together = papers;
    }
  }

  fit() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const range = (axis) => {
      const values = this.nodes.map((node) => node[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return { middle: (low + high) / 2, size: high - low || 1 };
    };
    const [x, y] = [range("x"), range("y")];
    this.fitted = this.scale = Math.min((width - 2 * MARGIN) / x.size, (height - 2 * MARGIN) / y.size);
    this.origin = { x: width / 2 - x.middle * this.scale, y: height / 2 - y.middle * this.scale };
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.draw();
  }

  pan(dx, dy) {
    this.origin.x += dx;
    this.origin.y += dy;
    this.draw();
  }

  zoom(factor, around = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }) {
    const [least, most] = ZOOM_RANGE.map((times) => times * this.fitted);
    const scale = Math.max(least, Math.min(most, this.scale * factor));
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.origin.x - around.x) * growth, (this.origin.y - around.y) * growth);
  }

  highlight(node) {
    if (node === this.hovered) return;
    this.hovered = node;
    this.draw();
  }

  place(node) {
    return { x: this.origin.x + node.x * this.scale, y: this.origin.y + node.y * this.scale };
  }

  nodeAt({ x, y }) {
    const gap = (node) => Math.hypot(this.place(node).x - x, this.place(node).y - y) - node.radius;
    const nearest = this.nodes.reduce((best, node) => (gap(node) < gap(best) ? node : best));
    return gap(nearest) < 8 ? nearest : undefined;
  }

  draw() {
    const style = getComputedStyle(this.canvas);
    const theme = (name) => style.getPropertyValue(`--${name}`);
    const pen = this.canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    this.drawLinks(pen, theme);
    this.drawNodes(pen, theme);
    this.drawLabels(pen, theme);
  }

  drawLinks(pen, theme) {
    const focus = this.hovered ?? this.nodes[0];
    const faintness = Math.min(1, 10 / Math.sqrt(this.links.length));
    pen.strokeStyle = theme("muted");
    for (const { a, b, papers } of this.links) {
      const [from, to] = [this.place(a), this.place(b)];
      pen.globalAlpha = a === focus || b === focus ? 0.5 : 0.2 * faintness;
      pen.lineWidth = Math.min(3, 0.7 * Math.sqrt(papers));
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
      pen.stroke();
    }
  }

  drawNodes(pen, theme) {
    const [centre] = this.nodes;
    for (const node of [...this.nodes].reverse()) {
      const { x, y } = this.place(node);
      const colour = `oklch(${theme("topic-lightness")} ${node.topic ? 0.12 : 0} ${node.hue ?? 0})`;
      const near = centre.neighbours.has(node);
      pen.globalAlpha = this.isLit(node) ? 1 : 0.25;
      pen.fillStyle = near ? colour : theme("card");
      pen.strokeStyle = node === centre ? theme("ink") : near ? theme("card") : colour;
      pen.lineWidth = node === centre ? 2.5 : 1.5;
      pen.beginPath();
      pen.arc(x, y, node.radius, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  }

  // Nodes come closest first. A label that finds no free place is left out until zoomed in.
  drawLabels(pen, theme) {
    const taken = [];
    const dots = this.nodes.map((node) => {
      const { x, y } = this.place(node);
      return { x: x - node.radius, y: y - node.radius, w: 2 * node.radius, h: 2 * node.radius };
    });
    Object.assign(pen, { globalAlpha: 1, textBaseline: "top", lineJoin: "round", lineWidth: 3 });
    pen.strokeStyle = theme("card");
    for (const node of this.nodes.filter((node) => this.isLit(node))) {
      const main = node === this.nodes[0];
      pen.font = `${main ? "600 13px" : "11px"} ${theme("sans")}`;
      const { x, y } = this.place(node);
      const [w, h, gap] = [pen.measureText(node.name).width, LABEL_HEIGHT, node.radius + 2];
      const spots = [[-w / 2, gap], [-w / 2, -gap - h], [gap, -h / 2], [-gap - w, -h / 2]]
        .map(([dx, dy]) => ({ x: x + dx, y: y + dy, w, h }));
      const free = (spot) => spot.x > 0 && spot.x + w < this.canvas.clientWidth
        && ![...taken, ...dots].some((other) => overlap(spot, other));
      const spot = spots.find(free) ?? (main && spots[0]);
      if (!spot) continue;
      taken.push(spot);
      pen.fillStyle = theme(this.nodes[0].neighbours.has(node) ? "ink" : "muted");
      pen.strokeText(node.name, spot.x, spot.y + 1);
      pen.fillText(node.name, spot.x, spot.y + 1);
    }
  }

  isLit(node) {
    return !this.hovered || this.hovered.neighbours.has(node);
  }
}
