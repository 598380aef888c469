/** A file repeats a few classes and a few hundred dates, so each is worth reading only once. */
export function memoised<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (!results.has(text)) {
      results.set(text, read(text));
    }
    return results.get(text) as Result;
  };
}
