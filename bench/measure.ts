export async function timeOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function timesOf(count, work) {
  const times = [];
  for (let turn = 0; turn < count; turn++) {
    times.push(await timeOf(work));
  }
  return times;
}

export function percentile(values, share) {
  return values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1];
}

export async function medianOf(count, work) {
  return percentile(await timesOf(count, work), 0.5);
}

function print(work, figure, bound, met) {
  const verdict = bound ? `   ${bound}: ${met ? 'met' : 'MISSED'}` : '';
  console.log(work.padEnd(64) + figure.padStart(10) + verdict);
}

/** Missing a `target` fails the run. An `aim` depends on the machine, and is only reported. */
export function report(work, amount, { target, aim, unit = 'ms' } = {}) {
  const met = amount <= (target ?? aim);
  print(
    work,
    `${amount.toFixed(0)} ${unit}`,
    target ? `target ${target} ${unit}` : aim && `aim ${aim} ${unit}`,
    met,
  );
  if (target && !met) {
    process.exitCode = 1;
  }
}

/** A ratio of two measures from one run holds on any machine, so missing its bound fails the run. */
export function reportRatio(work, ratio, { least, most } = {}) {
  const missed = ratio < least || ratio > most;
  const bound = least ? `at least ${least} ×` : most && `at most ${most} ×`;
  print(work, `${ratio.toFixed(2)} ×`, bound, !missed);
  if (missed) {
    process.exitCode = 1;
  }
}
