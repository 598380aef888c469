// A class's two QR codes. No paper holds both, since the teacher's opens the list of children.
import { QRCodeSVG } from 'qrcode.react';
import type { ReactElement, ReactNode } from 'react';
import { today, type Label } from '@/config';
import { returnDate } from '@/dental/letter';
import { useSay } from '@/engine/web/i18n/say';
import { CONSENT_PAGES, type ClassKey, type ClassState } from '@/features/consent/calls';
import { publicLink } from '@/features/families/web';
import { groupByClass, paperOrigin, Title, type PaperProps } from './Paper';
import { PAPERS } from './papers';

export type Reader = 'parent' | 'teacher';

const TITLES = { parent: PAPERS.p5, teacher: PAPERS.p6 };

export function classLink(reader: Reader, token: string): string {
  const page = reader === 'parent' ? CONSENT_PAGES.guardian : CONSENT_PAGES.teacher;
  return publicLink(page.replace(':token', token));
}

export function tokenFor(
  reader: Reader,
  classes: readonly ClassState[],
  key: ClassKey,
): string | null {
  const found = classes.find((one) => one.grade === key.grade && one.className === key.className);
  return found?.[`${reader}Token`] ?? null;
}

interface CodeProps {
  readonly reader: Reader;
  readonly token: string;
  readonly size: number;
}

export function ClassCode({ reader, token, size }: CodeProps): ReactElement {
  const title = useSay()(TITLES[reader]);
  return (
    <QRCodeSVG value={classLink(reader, token)} level="M" marginSize={2} {...{ size, title }} />
  );
}

interface PostersProps extends PaperProps {
  readonly reader: Reader;
  readonly headline: Label;
  readonly text: Label;
}

function Posters({ sheet, cases, classes, reader, headline, text }: PostersProps): ReactNode {
  const say = useSay();
  const origin = paperOrigin(sheet);
  return groupByClass(cases).map(({ query, label, cases: [child] }) => {
    const token = child && tokenFor(reader, classes, child);
    return (
      <article key={query} className="paper class-code">
        <Title origin={origin} title={TITLES[reader]} />
        <h2>
          {origin.place} · {say(label)}
        </h2>
        {token && <ClassCode reader={reader} token={token} size={380} />}
        <h2>{say(headline)}</h2>
        <p>{say(text)}</p>
      </article>
    );
  });
}

/** A sheet for each class, to put up or to photograph for the parents' group. */
export function ParentCodes(props: PaperProps): ReactNode {
  const { model } = props.sheet;
  const day = returnDate(model, today()) ?? model.endDate;
  return (
    <Posters
      {...props}
      reader="parent"
      headline={[`请于 ${day} 前回复`, `Please answer by ${day}`]}
      text={[
        '请家长用微信扫码，阅读告家长书，回答并签名。不同意也请回复。此码只用于本班。',
        'Scan the code, read the letter, then answer and sign, even if you do not agree. The code is for this class only.',
      ]}
    />
  );
}

export function TeacherCodes(props: PaperProps): ReactNode {
  return (
    <Posters
      {...props}
      reader="teacher"
      headline={['仅限班主任，请勿发给家长', 'For the teacher only. Never give it to parents']}
      text={[
        '用微信扫码，可以查看谁还没回复、登记纸质回执，检查后还能查看谁看了结果。此码泄露时，请联系医院作废。',
        'Scan it to see who has not answered, to tick paper slips, and later to see who has opened their result. If it gets out, ask the hospital to revoke it.',
      ]}
    />
  );
}
