// All the user's work that waits on this device or is held, by school and child.
import CloudDoneOutlined from '@mui/icons-material/CloudDoneOutlined';
import { Box, Button, Paper, Stack } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { LinkBase } from 'react-admin';
import { groupedBy, joinWithCommas, verbatim, type Label } from '@/config';
import { classLabel } from '@/dental/child';
import { useObserved } from '@/engine/web/browser/observable';
import { useSay } from '@/engine/web/i18n/say';
import { Hint, ToneChip } from '@/engine/web/widgets/marks';
import { PageHeader } from '@/engine/web/widgets/PageHeader';
import { Part } from '@/engine/web/widgets/Part';
import { Placeholder } from '@/engine/web/widgets/Placeholder';
import { WayOut } from '../exam/WayOut';
import { examSheetPath, WORK_PATH } from '../models/links';
import { queueTrouble, sendNow, waitingWork } from '../queue';
import { isSave, laneOf, type Work } from '../queue/saves';
import { FileButtons } from './FileButtons';
import { StorageWarning, useRoom } from './StorageWarning';

/** The work about one child, oldest first. */
type Lane = readonly [Work, ...Work[]];

const TROUBLES = {
  network: [
    '连不上服务器，联网后会自动上传。',
    'The server cannot be reached. All is sent once it can be.',
  ],
  storage: ['无法读写本机存储，正在重试。', "The device's storage is failing. Still trying."],
} as const satisfies Record<string, Label>;

const KINDS: readonly [field: string, Label][] = [
  ['teeth', ['牙位记录', 'Teeth']],
  ['fluorideApplied', ['涂氟', 'Fluoride']],
  ['consent', ['知情同意', 'Consent']],
  ['absence', ['缺检', 'Absence']],
  ['photos', ['照片', 'Photos']],
];

function kindsOf(work: Work): Label[] {
  if (!isSave(work)) {
    return [work.label];
  }
  const kinds = KINDS.flatMap(([field, label]) => (field in work.changes ? [label] : []));
  if (work.enrol) {
    return [['现场添加', 'Walk-in']];
  }
  return kinds.length > 0 ? kinds : [['其他修改', 'Other changes']];
}

function isHeld(lane: Lane): boolean {
  return lane.some(({ hold }) => hold);
}

function ChildLine({ lane }: { readonly lane: Lane }): ReactElement {
  const say = useSay();
  const [first] = lane;
  const about = lane.findLast((work) => work.about)?.about;
  const kinds = new Map(lane.flatMap(kindsOf).map((label) => [label[0], label]));
  const link = isSave(first) ? `${examSheetPath(first.modelId)}?case=${first.caseId}` : first.link;
  return (
    <Box
      component="li"
      sx={{ display: 'grid', gap: 1, py: 1, borderTop: 1, borderColor: 'divider' }}
    >
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 2 }}>
        <Button component={LinkBase} to={link}>
          {about?.child.name ?? say([`个案 ${laneOf(first)}`, `Case ${laneOf(first)}`])}
        </Button>
        {about && say(classLabel(about.schoolType, about.child.grade, about.child.className))}
        <Hint sx={{ flex: 1 }}>{say(joinWithCommas([...kinds.values()]))}</Hint>
        <ToneChip tone={isHeld(lane) ? 'error' : 'warning'}>
          {say(isHeld(lane) ? ['需处理', 'Held'] : ['待上传', 'Waiting'])}
        </ToneChip>
      </Box>
      {isHeld(lane) && <WayOut work={first} />}
    </Box>
  );
}

export default function WaitingPage(): ReactElement {
  const say = useSay();
  const work = useObserved(waitingWork);
  const trouble = useObserved(queueTrouble);
  const room = useRoom();
  const sending = useMutation({ mutationFn: sendNow });
  const lanes = [...groupedBy(work, laneOf).values()].sort(
    (one, other) => Number(isHeld(other)) - Number(isHeld(one)),
  );
  const held = lanes.filter(isHeld).length;
  const bySchool = groupedBy(lanes, ([{ about }]) => about?.schoolName ?? about?.modelName);
  return (
    <Stack spacing={2}>
      <Paper>
        <PageHeader title={say(['待上传记录', 'Waiting work'])} parent={WORK_PATH} />
        <Stack spacing={1.5} sx={{ p: 2, typography: 'body2' }}>
          <StorageWarning />
          {lanes.length > 0 && (
            <span role="status">
              {say([
                `${lanes.length - held} 人待上传，${held} 人需处理。`,
                `Children waiting: ${lanes.length - held}. Held: ${held}. `,
              ])}
              {trouble && say(TROUBLES[trouble])}
            </span>
          )}
          <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
            <Button
              variant="contained"
              disabled={lanes.length === held}
              loading={sending.isPending}
              onClick={() => sending.mutate()}
            >
              {say(['立即上传', 'Send now'])}
            </Button>
            <FileButtons hasWork={work.length > 0} />
          </Box>
          <Hint>
            {say([
              '文件可由本人在另一台设备上载入，两边都上传也不会重复。文件含儿童的健康记录，用完请删除。',
              "You can load the file on another device, and nothing is saved twice if both send. It holds children's health records, so delete it afterwards. ",
            ])}
            {room?.isPersistent === false &&
              say([
                '浏览器未答应长期保留本机数据，请尽早上传；安装为应用后通常会答应。',
                'The browser has not promised to keep its storage, so send soon. It usually does once the app is installed.',
              ])}
          </Hint>
        </Stack>
      </Paper>
      {lanes.length === 0 && (
        <Paper>
          <Placeholder
            icon={CloudDoneOutlined}
            title={say(['本机没有待上传的记录', 'Nothing waits on this device'])}
          />
        </Paper>
      )}
      {[...bySchool].map(([school, children]) => (
        <Part key={school ?? ''} title={school ? verbatim(school) : ['其他', 'Others']}>
          <Box component="ul" sx={{ m: 0, p: 0, listStyle: 'none' }}>
            {children.map((lane) => (
              <ChildLine key={laneOf(lane[0])} lane={lane} />
            ))}
          </Box>
        </Part>
      ))}
    </Stack>
  );
}
