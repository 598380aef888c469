/** For the charts, which cannot read the style sheet's. */
export const COLOURS = {
  text: '#e8f1ff',
  soft: '#9db4d6',
  line: '#223a63',
  ground: '#0c1c3a',
  blue: '#3d8bff',
  violet: '#9b8cff',
  teal: '#35e0c8',
} as const;

export function tooltipLook(em: number): object {
  return {
    backgroundColor: COLOURS.ground,
    borderColor: COLOURS.line,
    textStyle: { color: COLOURS.text, fontSize: em },
  };
}
