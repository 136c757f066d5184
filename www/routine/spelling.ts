/** Names that authors try, and what they mean. */
const GUESSES: Readonly<Record<string, string>> = {
  system: "cpu",
  console: "cpu",
  entry: "start",
  end: "stop",
  until: "stop",
  dp: "direct-page",
  dbr: "data-bank",
  formula: "outputs",
  formulas: "outputs",
};

/** Whether one letter added, dropped or changed, or two swapped, turns `one` into `other`. */
function isSlip(one: string, other: string): boolean {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  const rests = (skipOne: number, skipOther: number): boolean =>
    one.slice(at + skipOne) === other.slice(at + skipOther);
  const swapped = one[at] === other[at + 1] && one[at + 1] === other[at] && rests(2, 2);
  return swapped || rests(1, 0) || rests(0, 1) || rests(1, 1);
}

/** A message for each attribute of `element` that was probably meant to be one of `known`. */
export function misspeltAttributes(element: Element, known: readonly string[]): string[] {
  const strangers = element
    .getAttributeNames()
    .filter((name) => !known.includes(name) && !(name in HTMLElement.prototype));
  return strangers.flatMap((name) => {
    const meant = GUESSES[name] ?? known.find((candidate) => isSlip(name, candidate));
    return meant ? [`There is no attribute "${name}". Did you mean ${meant}?`] : [];
  });
}
