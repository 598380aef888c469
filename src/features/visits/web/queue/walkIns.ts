// Children whom the server does not have: walk-ins, and those whose case has gone from under an exam.
import { pick } from '@/config';
import { isExamined } from '@/dental/case';
import { hasFindings } from '@/dental/exam';
import { newRowValues, only } from '@/engine/core/record';
import { masked } from '@/engine/core/sensitive';
import { newRequestId } from '@/engine/web/api/ApiError';
import { caseResource, childFields } from '@/resources/case';
import type { Case } from '../../calls';
import { confirming, editBetween } from '../exam/saving';
import { mergeable } from './merge';
import { netChange } from './netChange';
import type { About, Changes, Edit, Save } from './saves';

/** Enrols a child under a number of the device's: negative, and random, so that no other has it. */
export function walkIn(modelId: number, details: Changes, place: Omit<About, 'child'>): Edit {
  const caseId = -1 - Number.parseInt(newRequestId().slice(0, 13), 16);
  const child = pick(details as Case, 'name', 'gender', 'birthDate', 'grade', 'className');
  const about = { ...place, child, createdAt: undefined };
  return { modelId, caseId, version: 0, changes: details, before: {}, enrol: {}, about };
}

/** A case with nothing recorded. For a walk-in, it stands in for the server's. */
export function blankCase({ modelId, caseId, changes, enrol, about }: Edit): Case {
  const values = { ...newRowValues(caseResource), ...(enrol && changes), teeth: {}, answers: {} };
  const stamps = { id: caseId, version: 0, displayName: about?.child.name, names: {} };
  return masked(caseResource, { ...values, ...stamps, modelId }) as Case;
}

/** Whether these saves are held for want of a case, which no correction in the editor can supply. */
export function lacksCase(saves: readonly Save[]): boolean {
  return saves.some(({ hold, enrol }) => hold && (enrol ?? hold.kind === 'gone'));
}

/** What an edit of this case rests on. */
export function groundsOf(row: Case): Changes {
  return {
    ...(row.consentDate && pick(row, 'consent', 'consentDate')),
    ...(isExamined(row) && pick(row, 'examDate', 'examinerId')),
  };
}

/** The saves as one edit of a new case. With version 0 it is merged with whatever that case holds. */
function replayed(saves: readonly Save[], to: Edit, keeps: (name: string) => boolean): Edit {
  const blank = blankCase({ ...to, enrol: undefined });
  const { mine } = netChange(saves, { ...blank, ...saves[0]?.grounds });
  const values = hasFindings(mine) ? mine : { ...mine, examDate: null, examinerId: null };
  const edit = editBetween(
    blank,
    only(values, (name) => !(name in childFields) && keeps(name)),
  );
  const confirmed = saves.flatMap(({ changes }) => changes.confirmed ?? []);
  return { ...confirming(edit, confirmed), about: to.about };
}

/** The edits that enrol a child again, with all that was saved for them. */
export function enrolledAgain(saves: readonly Save[], enrolment: Edit): Edit[] {
  const edits = saves.filter(({ enrol }) => !enrol);
  const first = mergeable(edits);
  const moved = pick(enrolment, 'modelId', 'caseId', 'version', 'about');
  return [
    enrolment,
    replayed(first, enrolment, () => true),
    ...edits.slice(first.length).map((save) => Object.assign({}, save, moved)),
  ];
}

const OWN = ['consent', 'consentDate', 'absence'];

/** The edit that gives an exam to another child. A guardian's consent is for their own child only. */
export function givenTo(saves: readonly Save[], target: Case, about: About): Edit {
  const to = { ...editBetween(target, {}), about };
  const edits = saves.filter(({ enrol }) => !enrol);
  return replayed(edits, to, (name) => !OWN.includes(name));
}
