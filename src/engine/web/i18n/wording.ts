import type { Label } from '@/config';
import type { Pages } from '../../core/paths';
import type { Resource } from '../../core/resource';

/** A label as it reads in mid-sentence, where English drops the capital. Acronyms keep theirs. */
function inSentence([zh, en]: Label): Label {
  return [zh, en.replace(/^[A-Z](?![A-Z])/, (capital) => capital.toLowerCase())];
}

export function pageTitle({ label, titles: declared }: Resource, page: keyof Pages): Label {
  const [zh, en] = inSentence(label);
  const titles: Record<keyof Pages, Label> = {
    create: [`新增${zh}`, `Add ${en}`],
    edit: [`编辑${zh}`, `Edit ${en}`],
    show: [`${zh}详情`, `${label[1]} details`],
  };
  return declared?.[page] ?? titles[page];
}

export function chooseFirst(parent: Label): Label {
  const [zh, en] = inSentence(parent);
  return [`请先选择${zh}`, `Choose the ${en} first`];
}
