export async function medianOf(count, work) {
  const times = [];
  for (let turn = 0; turn < count; turn++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.toSorted((one, other) => one - other)[Math.floor(count / 2)];
}

function print(work, figure, bound, met) {
  const verdict = bound ? `   ${bound}: ${met ? 'met' : 'MISSED'}` : '';
  console.log(work.padEnd(52) + figure.padStart(10) + verdict);
}

/** Missing a `target` fails the run. An `aim` depends on the machine, and is only reported. */
export function report(work, milliseconds, { target, aim } = {}) {
  const met = milliseconds <= (target ?? aim);
  print(
    work,
    `${milliseconds.toFixed(0)} ms`,
    target ? `target ${target} ms` : aim && `aim ${aim} ms`,
    met,
  );
  if (target && !met) {
    process.exitCode = 1;
  }
}

export function reportRatio(work, ratio, least) {
  print(work, `${ratio.toFixed(1)} ×`, least && `target ${least} ×`, ratio >= least);
  if (ratio < least) {
    process.exitCode = 1;
  }
}
