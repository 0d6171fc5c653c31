// Builds the page's changing parts. Strings become text, never markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: Number.isInteger(number) ? 21 : 3 });

export const count = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;
