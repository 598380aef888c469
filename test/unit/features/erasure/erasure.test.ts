// Whoever adds a field or a table about a child must decide here what erasure does with it.
import { getTableColumns, getTableName } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { personalFields } from '../../../../src/engine/core/sensitive';
import * as systemTables from '../../../../src/engine/server/database/systemTables';
import { isUnlogged } from '../../../../src/engine/server/gateway/audit';
import { BLANKS, LOGGED_LINKS } from '../../../../src/features/erasure/server/blanks';
import { redactor } from '../../../../src/features/erasure/server/mentions';
import { resources } from '../../../../src/resources';
import { features } from '../../../../src/server/features';

/** The fields that do not tell who the child is. */
const KEPT = {
  diagnose: `modelId consent consentDate absence examinerId examDate operatorId treatmentDate teeth
    contraindications fluorideApplied fluorideMethod fluorideReason pathogenIds status verify followUp
    sealedTeeth sittingOperatorIds form firstCaseId importId erasedAt erasureRequest schoolType schoolId hospitalId
    modelTypeId year yearType edition material batch confirmed childId sealedBefore countedInId earlierReviews`,
  child: 'mergedIntoId erasedAt edition',
  appoint:
    'hospitalId campusId date halfDay doctorId modelId serviceId status state bookedBy arrivedAt childId caseId edition',
  issuedCoupon: 'code couponId status state redeemedAt serviceId spend reduction payable',
  delivery:
    'messageId outcome attempts triedAt nextAt answer key accountId caseId inDoubt channel queuedAt',
};

/** Their own features erase them. */
const HANDED_ON = ['consentResponse', 'transfer', 'merge', 'referral'];

function pointsAtChildren({ fields }) {
  return Object.entries(fields).some(
    ([name, { target, columns }]) =>
      ['diagnose', 'child'].includes(target) ||
      /(case|child)Ids?$/i.test(name) ||
      (columns && pointsAtChildren({ fields: columns })),
  );
}

test('erasure knows every resource that points at a case or a child; if not, see blanks.ts', () => {
  const known = [...Object.keys(BLANKS), ...HANDED_ON];
  const names = resources.all.filter(pointsAtChildren).map(({ name }) => name);
  expect(names).toContain('appoint');
  expect(names.filter((name) => !known.includes(name))).toEqual([]);
});

test.each(Object.keys(BLANKS))('each field of %s is either erased or kept on purpose', (name) => {
  const resource = resources.named(name);
  const erased = Object.keys(BLANKS[name]);
  expect(Object.keys(resource.fields).sort()).toEqual(
    [...erased, ...KEPT[name].split(/\s+/)].sort(),
  );
  expect(erased).toEqual(expect.arrayContaining(personalFields(resource)));
});

test("an action's answer that no field stores is unlogged, erased or kept on purpose", () => {
  const logged = [...Object.keys(BLANKS), ...HANDED_ON].flatMap((name) => {
    const { fields, actions } = resources.named(name);
    return Object.values(actions)
      .flatMap((action) => Object.entries(action.fields ?? {}))
      .filter(([key, field]) => !fields[key] && !isUnlogged(field) && !(key in LOGGED_LINKS))
      .map(([key]) => `${name}.${key}`);
  });
  expect(logged.sort()).toEqual([
    'consentResponse.decision',
    'diagnose.confirming',
    'diagnose.toHospitalId',
    'diagnose.toModelId',
  ]);
});

test('erasure knows every column of the system tables that point at a case', () => {
  const columns = [...Object.values(systemTables), ...features.flatMap(({ tables = [] }) => tables)]
    .map((table) => [getTableName(table), Object.keys(getTableColumns(table) ?? {})])
    .filter(([, names]) => names.includes('caseId'));
  expect(Object.fromEntries(columns)).toEqual({
    // Its rows are deleted whole.
    former_identity: expect.arrayContaining(['childId']),
    // It holds only counts.
    tally: expect.arrayContaining(['modelId']),
    // It holds only ids.
    received_save: ['accountId', 'id', 'caseId', 'createdAt'],
    report_link: ['caseId', 'token'],
    supervision_sample: [
      'caseId',
      'supervisionId',
      'child',
      'form',
      'original',
      'teeth',
      'absence',
    ],
  });
});

test('redaction takes words as they are written, and spares longer names and authors', () => {
  const redact = redactor(['王芳', 'A. (Li)'], ['王芳芳', '王芳']);
  expect(redact('王芳芳、王芳、A. (Li)、AX Li')).toBe('王芳芳、***、***、AX Li');
  expect(redact({ steps: [{ by: '王芳', text: '复查王芳' }, { text: null }] })).toEqual({
    steps: [{ by: '王芳', text: '复查***' }, { text: null }],
  });
});
