import type { Label } from '../../../config/label';
import type { Problems } from '../../../engine/core/problems';
import { refuseProblems } from '../../../engine/server/refusal';
import { MAX_FILLED_LENGTH } from '../../../resources/delivery';
import { wording } from '../../../resources/pushTemplate';
import { fillIn, placeholderProblem, placeholdersIn, spellingOf, type Readers } from '../calls';
import { isReachable, type Recipient } from './audience';

type Wording = Readonly<Record<keyof typeof wording, string>>;

function refuseEither(words: Wording, problemIn: (text: string) => Label | undefined): void {
  const problems: Problems = {};
  for (const part of ['title', 'body'] as const) {
    const problem = problemIn(words[part]);
    if (problem) {
      problems[part] = problem;
    }
  }
  refuseProblems(problems, wording);
}

export function refuseBadPlaceholders(words: Wording, readers?: Readers): void {
  refuseEither(words, (text) => placeholderProblem(text, readers));
}

function fillingProblem(text: string, recipients: readonly Recipient[]): Label | undefined {
  for (const name of new Set(placeholdersIn(text))) {
    const lacking = recipients.filter((each) => isReachable(each) && !each.particulars[name]);
    if (lacking.length > 0) {
      const [zh, en] = spellingOf(name);
      return [
        `有${lacking.length}位接收人没有可填入 ${zh} 的内容，请删去该占位符或更换接收对象`,
        `${en} has no value for ${lacking.length} of the recipients. Remove it, or change the audience`,
      ];
    }
  }
  return recipients.some(({ particulars }) => fillIn(text, particulars).length > MAX_FILLED_LENGTH)
    ? [
        `填入占位符后不能超过${MAX_FILLED_LENGTH}字`,
        `At most ${MAX_FILLED_LENGTH} characters once the placeholders are filled in`,
      ]
    : undefined;
}

/** Nobody gets a text with a gap in it. */
export function refuseUnfillable(words: Wording, recipients: readonly Recipient[]): void {
  refuseEither(words, (text) => fillingProblem(text, recipients));
}
