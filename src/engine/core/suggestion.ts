function letterPairs(word: string): string[] {
  const padded = ` ${word.toLowerCase()} `;
  return Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2));
}

/** The share of adjacent letter pairs that two words have in common. */
function likeness(one: string, other: string): number {
  const [ours, theirs] = [letterPairs(one), letterPairs(other)];
  return (2 * ours.filter((pair) => theirs.includes(pair)).length) / (ours.length + theirs.length);
}

/** A sentence that offers the likeliest of the known words, or all of them if none is close. */
export function suggestion(word: string, known: readonly string[]): string {
  const [best] = [...known].sort((one, other) => likeness(word, other) - likeness(word, one));
  return best !== undefined && likeness(word, best) >= 0.5
    ? `Did you mean "${best}"?`
    : `Use one of: ${known.join(', ')}.`;
}
