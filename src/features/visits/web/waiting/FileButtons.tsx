import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useRef, type ReactElement } from 'react';
import { currentSession } from '@/authProvider/session';
import { formatTime, type Label } from '@/config';
import { currentSite } from '@/engine/web/browser/site';
import { saveBlob } from '@/engine/web/browser/storage';
import { toast } from '@/engine/web/feedback';
import { say, useSay } from '@/engine/web/i18n/say';
import { addWork, readAllWork } from '../queue';
import { openWorkFile, toWorkFile, type Owner } from './workFile';

/** A site may have several addresses, and has one key. */
function owner(): Owner {
  const { publicKey, deployment } = currentSite();
  const { id, name } = currentSession().user;
  return { site: `${deployment.gov} ${publicKey}`, userId: id, userName: name };
}

async function save(): Promise<void> {
  const time = formatTime(new Date().toISOString()).replace(/\D/g, '').slice(0, 12);
  saveBlob(
    await toWorkFile(await readAllWork(), owner()),
    `${say(['待上传记录', 'Waiting work'])}-${time}.zip`,
  );
}

/** Gives what to tell the user, and whether that is good news. */
async function load(file: File): Promise<[Label, boolean]> {
  const opened = await openWorkFile(file, owner());
  if (opened.problem) {
    return [opened.problem, false];
  }
  const added = await addWork(opened.bundle);
  const present = opened.bundle.work.length - added;
  const [zh, en] =
    present > 0 ? [`，另有 ${present} 条本机已有`, `; ${present} were here already`] : ['', ''];
  return [[`已载入 ${added} 条${zh}`, `Loaded ${added}${en}`], true];
}

const local = {
  onError: () =>
    toast(
      say([
        '本机未能读写文件，请检查存储空间后重试',
        'The file could not be read or written. Check the free space and try again',
      ]),
      'error',
    ),
} as const;

export function FileButtons({ hasWork }: { readonly hasWork: boolean }): ReactElement {
  const word = useSay();
  const chooser = useRef<HTMLInputElement>(null);
  const saving = useMutation({ ...local, mutationFn: save });
  const loading = useMutation({
    ...local,
    mutationFn: load,
    onSuccess: ([message, isGood]) => toast(say(message), isGood ? 'success' : 'error'),
  });
  return (
    <>
      <Button
        variant="outlined"
        startIcon={<FileDownloadOutlined />}
        disabled={!hasWork}
        loading={saving.isPending}
        onClick={() => saving.mutate()}
      >
        {word(['保存到文件', 'Save to a file'])}
      </Button>
      <Button
        variant="outlined"
        startIcon={<FileUploadOutlined />}
        loading={loading.isPending}
        onClick={() => chooser.current?.click()}
      >
        {word(['从文件载入', 'Load a file'])}
      </Button>
      <input
        ref={chooser}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) {
            loading.mutate(file);
          }
          target.value = '';
        }}
      />
    </>
  );
}
