// What a teacher's code opens: who has answered, and later who has opened their result.
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Label } from '@/config';
import { call } from '@/dataProvider/client';
import { Code } from '@/engine/core/wire';
import type { ApiError } from '@/engine/web/api/ApiError';
import { useSay } from '@/engine/web/i18n/say';
import {
  CONSENT_CALLS,
  DEAD_CODE,
  type Pupil,
  type TeacherView,
  type Tick,
} from '@/features/consent/calls';
import { keyInAddress, ParentFrame, ParentMessage } from '@/features/families/web';
import { PupilRow, pupilName, type SendTick } from './PupilRow';
import './teacher.css';

const TITLE: Label = ['班级回执', "The class's responses"];
const HOW_TO_OPEN: Label = [
  '请家长用签回执的那部手机，再扫一次家长二维码。没有用手机签的，可扫结果通知单，或凭证件号查询。',
  "Ask them to scan the parents' code again, with the phone that they signed on. The others can scan the result notice, or look it up by ID number.",
];
const POLL_MS = 15_000;

interface Following {
  readonly view?: TeacherView;
  /** Why the last refresh failed. */
  readonly error?: ApiError;
  readonly send: SendTick;
}

function useClass(): Following {
  const [state, setState] = useState<Omit<Following, 'send'>>({});
  // A refresh that was asked for before a tick was answered would undo it on the screen.
  const turn = useRef(0);
  useEffect(() => {
    const refresh = (): void => {
      if (!document.hidden) {
        const asked = turn.current;
        const path = CONSENT_CALLS.teacher.replace(':token', keyInAddress());
        call<TeacherView>('GET', path, { quiet: true }).then(
          (view) => asked === turn.current && setState({ view }),
          (error: ApiError) =>
            setState((now) => ({
              error,
              view: error.status === Code.notFound ? undefined : now.view,
            })),
        );
      }
    };
    refresh();
    const timer = setInterval(refresh, POLL_MS);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', refresh);
    };
  }, []);
  const send = async ({ id }: Pupil, body?: Tick): Promise<void> => {
    const path = CONSENT_CALLS.tick.replace(':token', keyInAddress()).replace(':id', String(id));
    const view = await call<TeacherView>(body ? 'PUT' : 'DELETE', path, { body, quiet: true });
    turn.current += 1;
    setState({ view });
  };
  return { ...state, send };
}

function Tally({ label, done, total }: { label: Label; done: number; total: number }): ReactNode {
  const say = useSay();
  return (
    <div className="teacher-tally">
      <p role="status">
        {say(label)} <b>{say([`${done} / ${total}`, `${done} of ${total}`])}</b>
      </p>
      <progress aria-label={say(label)} value={done} max={total} />
    </div>
  );
}

/** Names in one line, which a long press selects for pasting into a message. */
function Names({
  title,
  hint,
  pupils,
}: {
  title: Label;
  hint?: Label;
  pupils: readonly Pupil[];
}): ReactNode {
  const say = useSay();
  return (
    pupils.length > 0 && (
      <section className="parent-card" aria-label={say(title)}>
        <h2>{say([`${title[0]}（${pupils.length} 人）`, `${title[1]} (${pupils.length})`])}</h2>
        <p className="teacher-names">
          {pupils.map((pupil) => say(pupilName(pupil))).join(say(['、', ', ']))}
        </p>
        {hint && <p className="parent-lead">{say(hint)}</p>}
      </section>
    )
  );
}

function Slips({ view, send }: { view: TeacherView; send: SendTick }): ReactNode {
  const say = useSay();
  // A child once listed stays, so that no row moves under a finger when an answer arrives.
  const [listed] = useState(new Set<number>());
  view.children
    .filter(({ answered, slip }) => !answered || slip)
    .forEach(({ id }) => listed.add(id));
  const pupils = view.children.filter(({ id }) => listed.has(id));
  const none: Label =
    view.questions.length > 0 ? ['，并勾了“以上都没有”', ', and ticks “None of these”'] : ['', ''];
  return (
    pupils.length > 0 && (
      <section className="parent-card" aria-label={say(['纸质回执', 'Paper slips'])}>
        <h2>{say(['登记纸质回执', 'Tick paper slips'])}</h2>
        <p className="parent-lead">
          {say([
            `回执已签名、两项都同意${none[0]}的，点“同意”；其余点“其他”。请保存好回执，交给医生。`,
            `Tap “Agrees” if the slip is signed and agrees to both questions${none[1]}; else tap “Other”. Keep the slips for the dentist.`,
          ])}
        </p>
        <ul className="teacher-list">
          {pupils.map((pupil) => (
            <PupilRow key={pupil.id} pupil={pupil} questions={view.questions} send={send} />
          ))}
        </ul>
      </section>
    )
  );
}

function Class({ view, error, send }: Following & { view: TeacherView }): ReactNode {
  const say = useSay();
  const { children, ended, returnBy } = view;
  const missing = children.filter(({ answered }) => answered === false);
  const opened = children.filter((pupil) => pupil.opened);
  const unopened = children.filter((pupil) => pupil.opened === false);
  const results = opened.length + unopened.length;
  const lead: Label = ended
    ? ['检查已结束，不再接收回执。', 'The visit is over, and takes no more responses.']
    : [
        `请家长于 ${returnBy} 前回复。本页自动更新。`,
        `Answers are due by ${returnBy}. This page refreshes by itself.`,
      ];
  return (
    <>
      <div className="parent-card">
        <h1>
          {view.place} {view.className}
        </h1>
        <p className="parent-lead">
          {say(
            error
              ? ['暂时连不上，下面是之前的情况。', 'No connection. This is as it last stood.']
              : lead,
          )}
        </p>
        {!ended && (
          <Tally
            label={['已回复', 'Answered']}
            done={children.length - missing.length}
            total={children.length}
          />
        )}
        {results > 0 && (
          <Tally label={['已看结果', 'Result opened']} done={opened.length} total={results} />
        )}
      </div>
      {!ended && <Slips view={view} send={send} />}
      <Names title={['未回复', 'Not answered']} pupils={missing} />
      <Names title={['还没看结果', 'Result not opened']} hint={HOW_TO_OPEN} pupils={unopened} />
      <Names title={['已看结果', 'Result opened']} pupils={opened} />
    </>
  );
}

export function TeacherPage(): ReactNode {
  const say = useSay();
  const { view, error, send } = useClass();
  return (
    <ParentFrame title={TITLE}>
      {view && <Class view={view} error={error} send={send} />}
      {!view && error && (
        <ParentMessage
          title={say(['无法查看班级', 'The class cannot be shown'])}
          text={error.status === Code.notFound ? say(DEAD_CODE) : error.message}
        />
      )}
      {!view && !error && (
        <p className="parent-card" role="status">
          {say(['正在读取…', 'Loading…'])}
        </p>
      )}
    </ParentFrame>
  );
}
