// The side panel: one person, or the chain from them to another.
import { count, element, figure } from "./elements.js";

const CLOSEST = 10;

const linkTo = ({ url }, text) => element("a", { href: url }, element("bdi", {}, text));

export class Panel {
  constructor(root, choose) {
    Object.assign(this, { root, choose });
  }

  part(name) {
    return this.root.querySelector(`[data-part="${name}"]`);
  }

  show(person, chain) {
    this.root.hidden = !person;
    if (!person) return;
    const roughly = person.estimated ? "≈ " : "";
    const facts = [
      ["Affiliation", person.affiliation],
      ["Community", person.community],
      ["Group", person.group_label],
      ["Papers", figure(person.papers)],
      ["Degree", figure(person.degree)],
      ["Betweenness", roughly + figure(person.betweenness)],
      ["Closeness", roughly + figure(person.closeness)],
    ];
    this.part("name").replaceChildren(linkTo(person, person.name));
    this.part("absent").hidden = person.inView;
    this.part("facts").replaceChildren(
      ...facts
        .filter(([, value]) => value)
        .flatMap(([name, value]) => [
          element("dt", {}, name),
          element("dd", {}, element("bdi", {}, value)),
        ]),
    );
    this.part("facts").hidden = Boolean(chain);
    this.part("more").replaceChildren(
      ...(chain ? this.chain(chain) : this.neighbours(person.neighbours)),
    );
  }

  neighbours(people) {
    const entry = ({ id, name, strength }) =>
      element(
        "li",
        {},
        element(
          "button",
          { type: "button", className: "quiet", onclick: () => this.choose(id) },
          element("bdi", {}, name),
        ),
        element("span", { className: "muted" }, figure(strength)),
      );
    if (!people.length) return [element("p", { className: "muted" }, "No links in this view.")];
    return [
      element("h3", { className: "minor" }, "Strongest links"),
      element("ul", { className: "people" }, ...people.slice(0, CLOSEST).map(entry)),
    ];
  }

  chain({ people, steps }) {
    if (!people.length)
      return [
        element(
          "p",
          { className: "empty" },
          "No chain of co-authors joins these two in this view.",
        ),
      ];
    const paper = (found) =>
      element("li", {}, linkTo(found, found.title), found.year && ` (${found.year})`);
    const papers = (step) => {
      if (!step) return undefined; // after the last person
      const list = element("ul", {}, ...step.papers.map(paper));
      const more = step.count - step.papers.length;
      if (more > 0) list.append(element("li", {}, `and ${more} more`));
      return list;
    };
    return [
      element("h3", { className: "minor" }, `Shortest chain: ${count(steps.length, "step")}`),
      element(
        "ol",
        { className: "chain" },
        ...people.map((person, n) =>
          element("li", {}, linkTo(person, person.name), papers(steps[n])),
        ),
      ),
    ];
  }
}
