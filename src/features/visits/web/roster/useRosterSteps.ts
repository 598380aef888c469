import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { MAX_SPREADSHEET_BYTES } from '@/config';
import { useImportSteps } from '@/engine/web/import/ImportSteps';
import { caseResource } from '@/resources/case';
import { VISIT_CALLS, type RosterForm, type RosterResult } from '../../calls';
import { answersAgain, toMatches, withAnswers, type Answer, type Answers } from './answers';

const NO_ANSWERS: Answers = new Map();
const NO_MATCHES: RosterForm['matches'] = [];

/** Answers that follow each other this closely are previewed together. */
const PAUSE_MS = 500;

interface RosterSteps extends ReturnType<typeof useImportSteps<RosterForm, RosterResult>> {
  readonly answers: Answers;
  readonly answer: (given: readonly Answer[]) => void;
  /** The preview does not show the latest answers yet, so it must not be committed. */
  readonly behind: boolean;
}

async function haveSameBytes(one: File, other: File | undefined): Promise<boolean> {
  if (one.size !== other?.size || one.size > MAX_SPREADSHEET_BYTES) {
    return false;
  }
  const left = new Uint8Array(await one.arrayBuffer());
  const right = new Uint8Array(await other.arrayBuffer());
  return left.every((byte, at) => byte === right[at]);
}

/** The steps of an import, with answers that show at once while the preview catches up. */
export function useRosterSteps(modelId: number): RosterSteps {
  const [answers, setAnswers] = useState(NO_ANSWERS);
  const matches = useMemo(
    () => (answers === NO_ANSWERS ? NO_MATCHES : toMatches(answers)),
    [answers],
  );
  // The questions name children, who may have been erased since, so they are asked afresh.
  const [carried, setCarried] = useState(NO_MATCHES);
  const steps = useImportSteps<RosterForm, RosterResult>({
    path: VISIT_CALLS.rosterUpload,
    resource: caseResource,
    form: { modelId, mapping: {}, withoutIdCard: [], matches: NO_MATCHES },
    resume(kept) {
      setCarried(kept.matches);
      return { ...kept, matches: NO_MATCHES };
    },
    onImported: () => setAnswers(NO_ANSWERS),
  });
  const { pending, busy } = steps;
  if (pending && carried.length > 0) {
    setCarried(NO_MATCHES);
    setAnswers(answersAgain(pending.result.problems, carried));
  }
  const behind = pending !== undefined && pending.form.matches !== matches;
  // A preview that fails is not tried again by itself.
  const sent = useRef(NO_MATCHES);
  const revise = (changes: Partial<RosterForm>): void => {
    sent.current = matches;
    steps.revise({ ...changes, matches });
  };
  const catchUp = useEffectEvent(() => revise({}));
  useEffect(() => {
    const isDue = behind && !busy && sent.current !== matches;
    const timer = isDue ? setTimeout(catchUp, PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [behind, busy, matches]);

  const choose = async (file: File): Promise<void> => {
    if (!(await haveSameBytes(file, pending?.file).catch(() => false))) {
      setAnswers(NO_ANSWERS);
    }
    sent.current = NO_MATCHES;
    setCarried(NO_MATCHES);
    steps.choose(file);
  };
  return {
    ...steps,
    answers,
    behind,
    revise,
    choose: (file) => void choose(file),
    answer: (given) => setAnswers((earlier) => withAnswers(earlier, given)),
  };
}
