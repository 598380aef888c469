// How schools write a guardian's answer. Only a plain yes is consent.
import { spelling } from '@/engine/server/spreadsheet/values';

const TREATMENT = '(参加|参与|接受|进行|做)?(检查|治疗|窝沟封闭|封闭|涂氟|项目)?';
const TICK = '[√✓✔☑✅]';

const YES = new RegExp(
  `^(${TICK}?(家长)?已?(知情并?)?(同意|愿意|自愿|参加|接受)${TREATMENT}${TICK}?|${TICK}` +
    '|是的?|对|可以|y|yes|true|1|agreed?|given|consent(ed)?)$',
);
const NO = new RegExp(
  `^((家长)?已?(不同意|不愿意?|不参[加与]|不接受|不做|拒绝|(自愿)?放弃|撤回)${TREATMENT}` +
    '|否|不|[×✗✘✕✖❌☒x]|n|no|false|0|disagreed?|refused?|declined?|withdrawn)$',
);
const NO_ANSWER =
  /^((暂|还|尚)?(未|没有?|待)(上?交回?|收[回到]?|回[收复执]?|返回|反馈|答复|填写?|签[字名署]?|确[认定]|定)(回执|同意书)?|unknown|pending|notreturned|noreply|noanswer)$/;

/** `unknown` is no answer, as when the slip has not come back. Undefined is an unclear word. */
export function readConsent(text: string): 'given' | 'refused' | 'unknown' | undefined {
  // A list's options may be numbered or lettered, as in A.同意.
  const word = spelling(text).replace(/^[a-c\d][.、](?=\D)|[。.!]$|\uFE0F/g, '');
  if (NO_ANSWER.test(word)) {
    return 'unknown';
  }
  // A reason may follow a refusal. Whatever follows a yes may be a condition.
  return NO.test(word.replace(/[(,:].*/, '')) ? 'refused' : YES.test(word) ? 'given' : undefined;
}
