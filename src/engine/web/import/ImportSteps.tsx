// The steps of every import in the browser: choose a file, see its preview, adjust it, and commit.
import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Upload from '@mui/icons-material/FileUploadOutlined';
import { Box, Button, CircularProgress, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { MAX_SPREADSHEET_BYTES, MB, type Label } from '@/config';
import type { Resource } from '../../core/resource';
import type { Progress, Query, Workbook } from '../../core/wire';
import { newRequestId } from '../api/ApiError';
import { useApi } from '../api/providers';
import { useProgress } from '../api/useProgress';
import { saveBlob } from '../browser/storage';
import { useSay } from '../i18n/say';
import { useKeep, useRestored } from '../keptWork';
import { Hint } from '../widgets/marks';
import { Notice } from '../widgets/Placeholder';
import { DropBox } from '../widgets/upload/DropBox';

const MAX_MB = MAX_SPREADSHEET_BYTES / MB;

const TOO_LARGE: Label = [
  `文件超过 ${MAX_MB} MB，请删去多余的内容，或分成几个文件`,
  `The file is larger than ${MAX_MB} MB. Remove what is not needed, or split it.`,
];

/** A file and the form that went with it, and what the server answered. */
export interface Sent<Form, Result> {
  readonly file: File;
  readonly form: Form;
  readonly result: Result;
  /** For the commit, so that a second try gets the first one's receipt and passwords. */
  readonly requestId: string;
}

interface ImportOptions<Form, Result> {
  readonly path: string;
  /** The resource whose rows the import writes. */
  readonly resource: Resource;
  /** The form that a newly chosen file starts with. Each field is sent as JSON. */
  readonly form: Form;
  /** Gives the form to start with when the last session's file is chosen again. */
  readonly resume?: (kept: Form) => Form;
  readonly onImported?: (result: Result) => void;
}

interface Steps<Form, Result> {
  /** The preview that waits to be committed. */
  readonly pending?: Sent<Form, Result>;
  readonly imported?: Result;
  readonly busy: boolean;
  readonly progress?: Progress;
  readonly error: Error | null;
  readonly choose: (file: File) => void;
  /** Previews the pending file again, with these fields changed. */
  readonly revise: (changes: Partial<Form>) => void;
  readonly commit: () => void;
  readonly clear: () => void;
}

function markOf({ name, size, lastModified }: File): string {
  return JSON.stringify([name, size, lastModified]);
}

/** Runs one step at a time. A step that fails leaves the last preview as it was. */
export function useImportSteps<Form extends object, Result>(
  options: ImportOptions<Form, Result>,
): Steps<Form, Result> {
  type State = Pick<Steps<Form, Result>, 'pending' | 'imported'>;
  const api = useApi();
  const say = useSay();
  const [state, setState] = useState<State>({});
  const [progress, follow] = useProgress();
  // A file cannot outlive the session, but the answers about it wait until it is chosen again.
  const [restored, setRestored] = useState(useRestored<{ mark: string; form: Form }>(options.path));
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: (step: () => Promise<State>) => step(),
    // An answer may hold passwords, which must not linger in the cache.
    gcTime: 0,
    onSuccess(next) {
      setState(next);
      setRestored(undefined);
      if (next.imported) {
        void api.announceWrite(options.resource.name);
        options.onImported?.(next.imported);
      }
    },
  });
  // The second click of a double click comes before the button is drawn as disabled.
  const running = useRef(false);
  const run = (step: () => Promise<State>): void => {
    if (!running.current) {
      running.current = true;
      mutate(step, { onSettled: () => (running.current = false) });
    }
  };
  const send = async (file: File, form: Form, requestId?: string): Promise<State> => {
    const preview = requestId === undefined;
    const fields = Object.entries({ ...form, preview }).map(
      ([name, value]) => [name, JSON.stringify(value)] as const,
    );
    const result = await follow((onProgress) =>
      api.sendSpreadsheet<Result>(
        options.path,
        { ...Object.fromEntries(fields), requestId },
        file,
        onProgress,
      ),
    );
    return preview
      ? { pending: { file, form, result, requestId: newRequestId() } }
      : { imported: result };
  };
  const { pending } = state;
  const answers = pending ? { mark: markOf(pending.file), form: pending.form } : restored;
  useKeep(options.path, state.imported ? undefined : answers);
  return {
    ...state,
    busy: isPending,
    progress,
    error,
    choose(file) {
      setState({});
      run(async () => {
        if (file.size > MAX_SPREADSHEET_BYTES) {
          throw new Error(say(TOO_LARGE));
        }
        // A copy, so that what is imported is what was previewed even if the file is saved again.
        const copy = new File([await file.arrayBuffer()], file.name, {
          lastModified: file.lastModified,
        });
        const kept = restored?.mark === markOf(file) ? restored.form : undefined;
        return send(copy, kept ? (options.resume?.(kept) ?? kept) : options.form);
      });
    },
    revise: (changes) => pending && run(() => send(pending.file, { ...pending.form, ...changes })),
    commit: () => pending && run(() => send(pending.file, pending.form, pending.requestId)),
    clear() {
      running.current = false;
      setState({});
      reset();
    },
  };
}

interface StepsProps {
  readonly steps: Omit<Steps<unknown, unknown>, 'revise'>;
  /** Stands beside the template's button. */
  readonly heading: ReactNode;
  readonly template: { readonly path: string; readonly query?: Query };
  /** What the file is, such as 表格文件. */
  readonly label: Label;
  /** The preview, or the receipt. */
  readonly children: ReactNode;
}

function TemplateButton({ path, query }: StepsProps['template']): ReactElement {
  const say = useSay();
  const api = useApi();
  const { mutate, isPending } = useMutation({
    async mutationFn() {
      const { name, base64 } = await api.call<Workbook>('GET', path, { query });
      saveBlob(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]), name);
    },
  });
  return (
    <Button
      variant="outlined"
      startIcon={<FileDownloadOutlined />}
      disabled={isPending}
      onClick={() => mutate()}
      sx={{ flex: 'none' }}
    >
      {say(['下载模板', 'Download template'])}
    </Button>
  );
}

const zone = { justifyContent: 'center', gap: 2, px: 2, borderRadius: 1, overflowWrap: 'anywhere' };

function DropZone({
  label,
  steps: { pending, busy, choose },
}: Pick<StepsProps, 'label' | 'steps'>): ReactElement {
  const say = useSay();
  const fileName = pending?.file.name;
  return (
    <DropBox
      sx={{ ...zone, py: fileName ? 1.5 : 5 }}
      input={{
        'aria-label': say(label),
        accept: '.xlsx,.xls,.csv,.xlsm,.xlsb,.et,.mht,.mhtml',
        disabled: busy,
      }}
      onChoose={([file]) => file && choose(file)}
    >
      {busy ? (
        <CircularProgress size={32} aria-label={say(['正在读取', 'Reading'])} />
      ) : (
        <Upload color="primary" sx={{ fontSize: 32 }} />
      )}
      <div>
        <Typography sx={{ fontWeight: 500 }}>
          {fileName ??
            say([`点击选择或拖入${label[0]}`, `Choose or drop a ${label[1].toLowerCase()}`])}
        </Typography>
        <Hint>
          {say(
            fileName
              ? ['点击或拖入文件以更换', 'Click or drop a file to replace it']
              : [
                  `XLSX、XLS 或 CSV，不超过 ${MAX_MB} MB。先预览，确认后才导入。`,
                  `XLSX, XLS or CSV, up to ${MAX_MB} MB. You see a preview before anything is imported.`,
                ],
          )}
        </Hint>
      </div>
    </DropBox>
  );
}

const column = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  alignContent: 'start',
  flex: 1,
  gap: 2,
  p: { xs: 2, sm: 3 },
  overflowY: 'auto',
  '& > [role=alert]': { mb: 0 },
};

export function ImportSteps({
  steps,
  heading,
  template,
  label,
  children,
}: StepsProps): ReactElement {
  return (
    <Box sx={column}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
        <Box sx={{ flex: '1 1 280px', overflowWrap: 'anywhere' }}>{heading}</Box>
        <TemplateButton {...template} />
      </Box>
      <DropZone label={label} steps={steps} />
      {steps.error && <Notice severity="error">{steps.error.message}</Notice>}
      {children}
    </Box>
  );
}
