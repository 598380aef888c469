import { observable } from '../browser/observable';

interface Wording {
  readonly message: string;
  readonly title?: string;
  readonly ok?: string;
  readonly cancel?: string;
  /** Makes the OK button red, and puts the focus on Cancel. */
  readonly danger?: boolean;
}

export interface Question extends Wording {
  readonly id: number;
  readonly answer: (agreed: boolean) => void;
}

/** Waiting for an answer. The first is on screen. */
export const questions = observable<readonly Question[]>([]);

let lastId = 0;

/** Asks in a modal box. Escape counts as Cancel. */
export function confirm(wording: Wording): Promise<boolean> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const answer = (agreed: boolean): void => {
      questions.set(questions.get().filter((question) => question.id !== id));
      resolve(agreed);
    };
    questions.set([...questions.get(), { ...wording, id, answer }]);
  });
}
