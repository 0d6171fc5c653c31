// Fills each <div data-collegia-related="DOI or handle"> of another site with related papers.
// They are plain elements with no style, so they look like the page that holds them.
const ATTRIBUTE = "data-collegia-related";
const asked = new WeakMap();

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function entry({ title, page, credit }) {
  const link = element("a", { href: new URL(page, import.meta.url), dir: "auto" }, title);
  return element("li", {}, link, element("br"), element("small", { dir: "auto" }, credit));
}

async function relatedTo(id) {
  const address = new URL(`/embed/related.json?${new URLSearchParams({ id })}`, import.meta.url);
  try {
    const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer" });
    return (await response.json()).papers;
  } catch {
    return []; // the host page is whole without them
  }
}

async function fill(holder) {
  const id = holder.getAttribute(ATTRIBUTE).trim();
  if (asked.get(holder) === id) return;
  asked.set(holder, id);
  holder.replaceChildren();
  const papers = id ? await relatedTo(id) : [];
  if (papers.length && asked.get(holder) === id) {
    const heading = element("h2", {}, holder.dataset.heading ?? "Related papers");
    holder.replaceChildren(heading, element("ul", {}, ...papers.map(entry)));
  }
}

function fillAll() {
  document.querySelectorAll(`[${ATTRIBUTE}]`).forEach(fill);
}

// DSpace goes from item to item without loading a page.
new MutationObserver(fillAll).observe(document, {
  subtree: true,
  childList: true,
  attributeFilter: [ATTRIBUTE],
});
fillAll();
