// Most browsers also claim to be those further down, so the order matters.
const BROWSERS: readonly (readonly [name: string, pattern: RegExp])[] = [
  ['WeChat', /MicroMessenger\/(\d{1,4})/],
  ['DingTalk', /DingTalk\/(\d{1,4})/],
  ['QQ', /QQBrowser\/(\d{1,4})/],
  ['Edge', /Edg\w{0,3}\/(\d{1,4})/],
  ['Firefox', /(?:Firefox|FxiOS)\/(\d{1,4})/],
  ['Chrome', /(?:Chrome|CriOS)\/(\d{1,4})/],
  ['Safari', /Version\/(\d{1,4})/],
];

const SYSTEMS = ['OpenHarmony', 'Android', 'iPhone', 'iPad', 'Windows', 'Macintosh', 'Linux'];

const MAX_LENGTH = 40;

/** A `User-Agent` as `Chrome 120 · Windows`. Any other program is named by how its header starts. */
export function browserIn(userAgent: string | undefined = ''): string | null {
  const [browser] = BROWSERS.flatMap(([name, pattern]) => {
    const version = pattern.exec(userAgent)?.[1];
    return version ? `${name} ${version}` : [];
  });
  if (!browser) {
    return userAgent.replace(/[^ -~]/g, '').slice(0, MAX_LENGTH) || null;
  }
  return [browser, SYSTEMS.find((name) => userAgent.includes(name)) ?? []].flat().join(' · ');
}
