import { labelOf, roundChoices } from '../config/enumerations';
import type { Label } from '../config/label';

interface Labelled {
  readonly modelTypeName: string;
  readonly year: number;
  readonly yearType: number;
}

/** Such as “2025–2026 学年 · 窝沟封闭 · 复查”. */
export function roundLabel({ modelTypeName, year, yearType }: Labelled): Label {
  const [zh, en] = labelOf(roundChoices, yearType);
  const years = `${year}–${year + 1}`;
  return [`${years} 学年 · ${modelTypeName} · ${zh}`, `${years} · ${modelTypeName} · ${en}`];
}
