import type { Label } from '@/config';

export const PAPERS = {
  p1: ['告家长书', 'Letter to parents'],
  p2: ['班级登记表', 'Class register'],
  p3: ['结果通知单', 'Result notice'],
  p4: ['复查督导表', 'Revisit and supervision sheet'],
  p5: ['家长二维码', "Parents' code"],
  p6: ['班主任二维码', "Teacher's code"],
  p7: ['已签回执', 'Signed slips'],
} as const satisfies Record<string, Label>;

export type PaperName = keyof typeof PAPERS;

export const PAPER_NAMES = Object.keys(PAPERS) as PaperName[];

export function printPath(paper: string, modelId: number | ':modelId'): string {
  return `/print/${paper}/${modelId}`;
}
