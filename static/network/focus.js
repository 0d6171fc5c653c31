// Who stands out on a map: a person among their neighbours, or a chain of people.

const placed = (people) => people.filter(({ point }) => point);

export function star(person, neighbours) {
  const others = placed(neighbours);
  if (!person.point) return undefined;
  return { people: [person], others, links: others.map((other) => [person, other]) };
}

export function line(chain) {
  const people = placed(chain);
  return {
    people,
    others: [],
    links: people.slice(1).map((person, step) => [people[step], person]),
  };
}
