/** Rounded up, so that the sample is never smaller than asked. A percentage has one decimal. */
export function sampleSizeOf(population: number, percent: number): number {
  return Math.ceil((population * Math.round(percent * 10)) / 1000);
}
