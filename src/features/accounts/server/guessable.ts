// Judges whether a password would fall to someone who guesses well.
import type { MatchExtended, ZxcvbnFactory } from '@zxcvbn-ts/core';
import { and, eq } from 'drizzle-orm';
import pinyin from 'pinyin-match';
import type { Label } from '@/config';
import { setting, type Database } from '@/engine/server/database';

export const DEMO_PASSWORD = 'demo1234';

/** Favourites in China, and endings used everywhere, which the library's list lacks or ranks low. */
const LOCAL_WORDS = `123 520 521 1314 5201314 1314520 1314521 5211314 7758521 7758258 168 518 666 888
  147258 147258369 159357 woaini woaini1314 woaini520 aini aini1314 iloveyou woaiwojia wodemima mima
  nihao zhongguo china beijing shanghai zhejiang hangzhou hainan admin guanliyuan test ceshi abc abcd aa qq qwe asd zxc qaz
  qazwsx 1qaz2wsx 1qazxsw2 zaq12wsx 1q2w3e qweasd qweasdzxc !@# !@#$ !@#$% !@#$%^
  密码 我的密码 我爱你 管理员 一生一世`;

const PRODUCT_WORDS = `oral health oralhealth oralhealthadmin oral-health oral-health-admin dental
  dentist doctor hospital tooth teeth sealant fluoride demo kouqiang kouqiangyiyuan kouqiangjiankang
  jiankang ertong yachi yake yayi aiya yisheng yiyuan wogoufengbi wgfb tufu xtskqyy kqyy
  口腔 口腔健康 口腔医院 儿童口腔 窝沟封闭 涂氟 医生 医院`;

const WORDS = { local: LOCAL_WORDS.split(/\s+/), product: PRODUCT_WORDS.split(/\s+/) };

/** With the lockout, a million guesses take years. */
const ENOUGH_GUESSES = 1_000_005;

/** What the library takes any character outside a pattern to multiply the guesses by. */
const PER_CHARACTER = 10;

const SHORTEST_PHONE_PART = 4;
const LONGEST_NAME = 4;
const LETTERS = Array.from('abcdefghijklmnopqrstuvwxyz');

let loading: Promise<ZxcvbnFactory> | undefined;

/** Loaded at the first sign-in, so that commands and import workers never pay for the lists. */
async function loadEstimator(): Promise<ZxcvbnFactory> {
  const [core, { dictionary, adjacencyGraphs }] = await Promise.all([
    import('@zxcvbn-ts/core'),
    import('@zxcvbn-ts/language-common'),
  ]);
  return new core.ZxcvbnFactory({
    dictionary: { ...dictionary, ...WORDS },
    graphs: adjacencyGraphs,
  });
}

interface Owner {
  readonly phone: string;
  readonly name: string;
}

/**
 * A character's pinyin, found letter by letter, since the library only says whether a text matches.
 * It must never be given the password: its time doubles with each few letters.
 */
function readingsOf(character: string, start: string = ''): string[] {
  const longer = LETTERS.map((letter) => start + letter)
    .filter((spelt) => pinyin.match(character, spelt))
    .flatMap((spelt) => readingsOf(character, spelt));
  return longer.length > 0 ? longer : [start];
}

/** Finding a character's takes some milliseconds, and every sign-in needs them. */
const knownReadings = new Map<string, string[]>();

function rememberedReadings(character: string): string[] {
  const readings = knownReadings.get(character) ?? readingsOf(character);
  knownReadings.set(character, readings);
  return readings;
}

function spellings(characters: readonly string[][]): string[] {
  return characters.reduce(
    (starts, readings) => starts.flatMap((start) => readings.map((reading) => start + reading)),
    [''],
  );
}

/** The name, whole and in parts, as written, in pinyin and as initials. */
function nameWords(name: string): string[] {
  const characters = (name.match(/\p{Script=Han}/gu) ?? []).slice(0, LONGEST_NAME);
  const full = characters.map(rememberedReadings);
  const initials = full.map((readings) => readings.map((reading) => reading.charAt(0)));
  const [surname, given] = [full.slice(0, 1), full.slice(1)];
  const spelt = [full, given, surname, [...given, ...surname], initials].flatMap(spellings);
  const written = [name.replace(/\s/g, ''), ...name.split(/\s/), characters.slice(1).join('')];
  return [...new Set([...written, ...spelt])].filter((word) => word.length > 1);
}

function ownWords({ phone, name }: Owner): string[] {
  const phoneParts = Array.from(phone).flatMap((_, start) =>
    Array.from({ length: phone.length - start - SHORTEST_PHONE_PART + 1 }, (_unused, more) =>
      phone.slice(start, start + SHORTEST_PHONE_PART + more),
    ),
  );
  return [...nameWords(name.toLowerCase()), phone, ...phoneParts];
}

const CAUSES = {
  phone: ['含有您的手机号或其中一段', 'it uses your mobile number or a part of it'],
  name: ['含有您的姓名或其拼音', 'it uses your name'],
  product: ['含有与本系统有关的词', 'it uses a word about this system'],
  common: ['是常用密码或常见词', 'it is a common password or word'],
  pattern: [
    '是重复、连续或键盘上相邻的字符',
    'its characters repeat, or run in order or along the keyboard',
  ],
  date: ['像日期或年份', 'it looks like a date or a year'],
  short: ['太短', 'it is too short'],
} as const satisfies Record<string, Label>;

type Cause = keyof typeof CAUSES;

function causeOf(match: MatchExtended): Cause {
  if (match.dictionaryName === 'userInputs' || match.pattern === 'wordSequence') {
    return /^\d+$/.test(match.token) ? 'phone' : 'name';
  }
  if (match.pattern === 'dictionary') {
    return match.dictionaryName === 'product' ? 'product' : 'common';
  }
  return ['date', 'regex'].includes(match.pattern) ? 'date' : 'pattern';
}

/** The library prices every character as a digit, which is unfair to a few that are well mixed. */
function isWellMixed(password: string, known: readonly string[]): boolean {
  const kinds = [/[A-Z]/, /[a-z]/, /\d/, /[^A-Za-z\d]/].filter((kind) => kind.test(password));
  const small = password.toLowerCase();
  const rest = known.reduce((text, word) => text.replaceAll(word, ''), small);
  return (rest === small && kinds.length >= 3) || /\p{Script=Han}/u.test(rest);
}

async function whyGuessable(typed: string, owner: Owner): Promise<Cause | undefined> {
  // Whoever tries an account knows its phone, whatever is put around it.
  if (typed.includes(owner.phone)) {
    return 'phone';
  }
  const estimator = await (loading ??= loadEstimator());
  const own = ownWords(owner);
  const whole = estimator.check(typed, own);
  // The library overrates one sign between two easy parts, as in Admin@123.
  const joined = estimator.check(typed.replace(/[^\p{L}\p{N}]/u, ''), own);
  const easier = joined.guesses * PER_CHARACTER < whole.guesses ? joined : whole;
  if (Math.min(whole.guesses, joined.guesses * PER_CHARACTER) >= ENOUGH_GUESSES) {
    return undefined;
  }
  const [longest] = easier.sequence
    .filter(({ pattern }) => pattern !== 'bruteforce' && pattern !== 'separator')
    .sort((one, other) => other.token.length - one.token.length);
  if (longest) {
    return causeOf(longest);
  }
  return isWellMixed(typed, [...own, ...WORDS.local, ...WORDS.product]) ? undefined : 'short';
}

/** Why the password is easy to guess, if it is. */
export async function guessableProblem(password: string, owner: Owner): Promise<Label | undefined> {
  // Full-width digits and letters hide nothing from a guesser.
  const cause = await whyGuessable(password.normalize('NFKC'), owner);
  return (
    cause && [
      `密码容易被猜到：${CAUSES[cause][0]}。请换一个更长、别人想不到的`,
      `The password is easy to guess: ${CAUSES[cause][1]}. Choose a longer, less obvious one`,
    ]
  );
}

/** As `guessableProblem`, but a demo's password is public on purpose. */
export async function guessableOnSite(
  db: Database,
  password: string,
  owner: Owner,
): Promise<Label | undefined> {
  const holdsDemo = and(eq(setting.name, 'contents'), eq(setting.value, 'demo'));
  return password === DEMO_PASSWORD && (await db.$count(setting, holdsDemo)) > 0
    ? undefined
    : guessableProblem(password, owner);
}
