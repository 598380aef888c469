/** WCAG's least contrast for text. */
const READABLE = 4.5;
/** The darkest ground that coloured text stands on: the page's grey. */
const PAGE_GREY = '#f0f2f5';

function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour)
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function dimmed(colour: string, factor: number): string {
  const channels = channelsOf(colour).map((channel) => Math.round(channel * factor));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** The lightest shade of a `#rrggbb` colour that reads as text, and under white text. */
export function strongShade(colour: string): string {
  const brightest = (luminance(PAGE_GREY) + 0.05) / READABLE - 0.05;
  let factor = 1;
  while (luminance(dimmed(colour, factor)) > brightest) {
    factor -= 0.01;
  }
  return dimmed(colour, factor);
}
