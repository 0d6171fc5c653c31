// Builds the page's changing parts. Strings become text, never markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// A whole number is given in full, and any other to three digits.
export function figure(number) {
  const maximumSignificantDigits = Number.isInteger(number) ? 21 : 3;
  return number.toLocaleString("en", { maximumSignificantDigits });
}

export const count = (number, one, many = `${one}s`) =>
  `${figure(number)} ${number === 1 ? one : many}`;
