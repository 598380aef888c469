// What a class's pages say before anyone has answered.
import { eq } from 'drizzle-orm';
import { inLanguage, today, type Language, type SchoolType } from '@/config';
import { contraindications } from '@/dental/case';
import { classLabel } from '@/dental/child';
import { Programme } from '@/dental/form';
import { consentQuestions, letterFacts, letterParagraphs, returnDate } from '@/dental/letter';
import { choices, type Fields } from '@/engine/core/fields';
import { read, type Context } from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Model } from '@/features/visits/calls';
import { schoolTypeFor } from '@/features/visits/server';
import { consentResponse } from '@/resources/consentResponse';
import { hospital } from '@/resources/hospital';
import { modelType } from '@/resources/modelType';
import { school } from '@/resources/school';
import type { Invitation, Letter } from '../calls';
import { digest, type Opened } from './classes';
import { signedLetter } from './tables';

function askedIn({ type }: Model): typeof contraindications | [] {
  return type === Programme.fluoride ? contraindications : [];
}

export function questionsFor(model: Model, language: Language): Letter['questions'] {
  return askedIn(model).map(({ value, label }) => ({ value, text: inLanguage(label, language) }));
}

/** The field that takes only the contraindications that this model asks about. */
export function askedField(model: Model): Fields {
  const { label } = consentResponse.fields.contraindications;
  return { contraindications: choices(label, askedIn(model)) };
}

/** Gives the model's letter in either language. */
export async function loadLetter(
  system: Context,
  model: Model,
): Promise<(language: Language) => Letter> {
  const facts = letterFacts({
    model,
    modelType: await read(system, modelType, model.modelTypeId),
    hospitalTelephone: (await read(system, hospital, model.hospitalId)).telephone,
  });
  const { treatment, data } = consentQuestions(model.type);
  return (language) => {
    const words = {
      paragraphs: letterParagraphs(facts).map((label) => inLanguage(label, language)),
      treatment: inLanguage(treatment, language),
      data: inLanguage(data, language),
      questions: questionsFor(model, language),
    };
    return { version: digest(JSON.stringify(words)).slice(0, 16), ...words };
  };
}

/** Refuses a signature under words that are no longer the letter's. */
export async function letterRead(system: Context, model: Model, version: string): Promise<Letter> {
  const letterIn = await loadLetter(system, model);
  const letter = [letterIn('zh'), letterIn('en')].find((one) => one.version === version);
  if (!letter) {
    throw new Refusal(Code.conflict, [
      '告家长书刚刚有更新，回执尚未提交。请重新阅读后再提交',
      'The letter has just changed, so nothing was sent. Read it again, then send your answer',
    ]);
  }
  return letter;
}

export async function keepLetter({ db }: Context, letter: Letter): Promise<void> {
  await db.insert(signedLetter).values({ version: letter.version, letter }).onConflictDoNothing();
}

export async function keptLetter({ db }: Context, version: string | null): Promise<Letter> {
  const [kept] = await db
    .select()
    .from(signedLetter)
    .where(eq(signedLetter.version, String(version)));
  if (!kept) {
    throw new Error('A signed response has no letter.');
  }
  return kept.letter;
}

export async function schoolTypeIn(system: Context, model: Model): Promise<SchoolType> {
  const schoolType = model.schoolId ? (await read(system, school, model.schoolId)).type : null;
  return schoolTypeFor({ model, schoolType });
}

export async function heading(
  { context, model, grade, className }: Opened,
  language: Language,
): Promise<Omit<Invitation, 'letter'>> {
  const label = classLabel(await schoolTypeIn(context, model), grade, className);
  return {
    place: String(model.names.schoolId ?? model.names.hospitalId),
    className: inLanguage(label, language),
    returnBy: returnDate(model, today()),
  };
}
