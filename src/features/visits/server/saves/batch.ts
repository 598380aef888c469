// Checks the shape of a batch of saves. What each changes is for the gateway to check.
import type { Label } from '@/config';
import { MAX_SAVES_IN_BATCH, type SaveBatch } from '@/dental/saves';
import { isId, isPlainObject } from '@/engine/core/parse';
import type { Values } from '@/engine/core/resource';
import { refuseField, refuseUnknown } from '@/engine/server/refusal';

const MAX_IDS = 1000;

function isList(given: unknown, max: number, fits: (item: unknown) => boolean): given is unknown[] {
  return Array.isArray(given) && given.length <= max && given.every(fits);
}

function isSaveId(id: unknown): boolean {
  return typeof id === 'string' && /^[\x21-\x7e]{1,128}$/.test(id);
}

function isSignedForm(given: unknown): boolean {
  return isPlainObject(given) && isPlainObject(given.form) && typeof given.pass === 'string';
}

/** The first key of a save that is wrong. */
function faultIn(save: Values, forms: number): string | undefined {
  const { ids, caseId, createdAt, version, changes, enrol, form } = save;
  const isWalkIn = Number.isSafeInteger(caseId) && Number(caseId) < 0;
  const sound = {
    ids: isList(ids, MAX_IDS, isSaveId) && ids.length > 0,
    caseId: isWalkIn || (isId(caseId) && enrol === undefined),
    createdAt: createdAt === undefined || typeof createdAt === 'string',
    version: version === 0 || isId(version),
    changes: isPlainObject(changes),
    enrol: enrol === undefined || (isPlainObject(enrol) && isId(enrol.modelId)),
    form: form === undefined || ((form === 0 || isId(form)) && form < forms),
  };
  refuseUnknown(save, Object.keys(sound));
  return Object.entries(sound).find(([, isSound]) => !isSound)?.[0];
}

const NOT_SAVES: Label = [
  `须为至多 ${MAX_SAVES_IN_BATCH} 条保存的列表`,
  `Must be a list of at most ${MAX_SAVES_IN_BATCH} saves`,
];
const NOT_FORMS: Label = [
  '须为检查表及其签名的列表',
  'Must be a list of forms, each with its pass',
];

export function readBatch(body: Values): Required<SaveBatch> {
  refuseUnknown(body, ['saves', 'forms']);
  const { saves, forms = [] } = body;
  refuseField(
    {},
    'saves',
    isList(saves, MAX_SAVES_IN_BATCH, isPlainObject) ? undefined : NOT_SAVES,
  );
  refuseField({}, 'forms', isList(forms, MAX_SAVES_IN_BATCH, isSignedForm) ? undefined : NOT_FORMS);
  for (const [at, save] of (saves as Values[]).entries()) {
    const key = faultIn(save, (forms as unknown[]).length);
    const problem: Label = [`第 ${at + 1} 条的 ${key} 不正确`, `Save ${at + 1} has a wrong ${key}`];
    refuseField({}, 'saves', key ? problem : undefined);
  }
  return { saves, forms } as Required<SaveBatch>;
}
