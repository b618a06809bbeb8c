/** Files spell their keys in snake case, and JavaScript spells them in camel case. */

export const snake = (key: string): string =>
  key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

export const camel = (key: string): string =>
  key.replace(/_(.)/g, (_, next: string) => next.toUpperCase());
