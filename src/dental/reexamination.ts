// The rules of a supervisor's chart. The supervisor is not told which teeth were sealed, so notes
// whatever sealant is seen; a tooth with none is simply a finding without a retention.
import type { Label } from '../config/label';
import type { Parsed } from '../engine/core/parse';
import { aboutTooth, isUnseen, parseTeeth, summedUp } from './chart';
import { Programme, type ExamForm } from './form';
import { conditionOf, entriesOf, isMolar, sealedSurfacesOf, type Teeth, type Tooth } from './teeth';
import { isTooth } from './toothShape';

function blindProblem(number: number, tooth: Tooth, form: ExamForm): Label | undefined {
  const { indicated, sealed, resealed, reason, retention, surfaces } = tooth;
  if (indicated || sealed || resealed || reason || sealedSurfacesOf(tooth).length > 0) {
    return ['只记录所见，不记录操作', 'takes a finding, and no treatment'];
  }
  if (surfaces && !(form.buccal && isMolar(number))) {
    return ['不按牙面记录', 'is not recorded by surface'];
  }
  const kept = summedUp(tooth).retention;
  if (retention && retention !== kept) {
    return ['的记录与其牙面不一致', 'contradicts its surfaces'];
  }
  if (form.programme !== Programme.sealant) {
    return kept && ['不属于窝沟封闭项目，没有保留情况', 'has no retention outside a sealant model'];
  }
  const condition = conditionOf(number, tooth.code);
  if (isUnseen(condition) && (kept ?? 'lost') !== 'lost') {
    return ['已缺失或未能检查，不能记为有封闭剂', 'is missing or was not seen, so has no sealant'];
  }
  return condition === 'sealant' && !kept && form.targetTeeth.includes(number)
    ? ['有封闭剂，须记录完好还是部分脱落', 'has sealant: say whether it is intact or partly lost']
    : undefined;
}

/** A re-examined child's chart as it is stored, or the first thing that is wrong with it. */
export function parseReexamination(raw: object, form: ExamForm): Parsed<Teeth> {
  // The findings obey the rules of any exam.
  const findings = Object.entries(raw).map(([key, tooth]: [string, unknown]) => [
    key,
    isTooth(tooth) ? { code: tooth.code } : tooth,
  ]);
  const parsed = parseTeeth(Object.fromEntries(findings) as object, { form });
  if (parsed.problem) {
    return parsed;
  }
  const teeth = entriesOf(raw as Teeth);
  for (const [number, tooth] of teeth) {
    const problem = blindProblem(number, tooth, form);
    if (problem) {
      return { problem: aboutTooth(number, problem) };
    }
  }
  return { value: Object.fromEntries(teeth.map(([number, tooth]) => [number, summedUp(tooth)])) };
}
