/** The place among doubles of an address. */
export const place = (address: number): number => address >>> 3;

/** Reads one item after another from some numbers, until none is left. */
export function readAll<T>(numbers: ArrayLike<number>, read: (next: () => number) => T): T[] {
  let at = 0;
  const next = (): number => numbers[at++];
  const items = [];
  while (at < numbers.length) items.push(read(next));
  return items;
}
