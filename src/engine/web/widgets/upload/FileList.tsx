import Close from '@mui/icons-material/Close';
import Delete from '@mui/icons-material/DeleteOutlined';
import Description from '@mui/icons-material/DescriptionOutlined';
import Download from '@mui/icons-material/FileDownloadOutlined';
import { Box, LinearProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { formatSize, type Label } from '@/config';
import { LOCAL_ADDRESS, type FileField } from '../../../core/fileFields';
import type { UploadedFile } from '../../../core/wire';
import { useApi } from '../../api/providers';
import { fullAddress } from '../../browser/site';
import { useSay } from '../../i18n/say';
import { ToolButton } from '../ToolButton';
import { Picture, PICTURE_BOX, RADIUS, useAddress } from './Picture';

/** Such as 0:07, 12:30 or 1:02:03. */
export function formatDuration(seconds: number): string {
  const clock = new Date(Math.max(1, Math.round(seconds)) * 1000).toISOString().slice(11, 19);
  return clock.replace(/^(00:)?0?/, '');
}

const ICON_BOX = 36;

interface FileCardProps {
  readonly kind: FileField['kind'];
  readonly file: UploadedFile;
  readonly album: readonly UploadedFile[];
  readonly progress?: number;
  readonly onRemove?: () => void;
}

function Player({ kind, file }: Pick<FileCardProps, 'kind' | 'file'>): ReactElement {
  const shared = {
    ...useAddress(file),
    controls: true,
    preload: 'metadata',
    'aria-label': file.name,
  };
  return kind === 'audio' ? (
    <Box
      component="audio"
      {...shared}
      sx={{ display: 'block', width: '100%', height: 44, px: 1, pt: 1, boxSizing: 'border-box' }}
    />
  ) : (
    <Box
      component="video"
      {...shared}
      playsInline
      poster={file.thumbnail && fullAddress(file.thumbnail.url)}
      sx={{ display: 'block', width: '100%', height: PICTURE_BOX, bgcolor: '#000' }}
    />
  );
}

function statusLine({ key, size, duration }: UploadedFile, progress: number | undefined): Label {
  if (!key.startsWith(LOCAL_ADDRESS)) {
    const facts = formatSize(size) + (duration ? ` · ${formatDuration(duration)}` : '');
    return [facts, facts];
  }
  if (progress === undefined) {
    return ['上传中断', 'Interrupted'];
  }
  const percent = Math.floor(progress * 100);
  return [`上传中 ${percent}%`, `Uploading ${percent}%`];
}

/** One file: its preview or player, its name and size, and what can be done with it. */
function FileCard({ kind, file, album, progress, onRemove }: FileCardProps): ReactElement {
  const say = useSay();
  const api = useApi();
  const { name } = file;
  const isLocal = file.key.startsWith(LOCAL_ADDRESS);
  const icon =
    file.type === 'image' ? (
      <Picture file={file} size={ICON_BOX} album={album} />
    ) : (
      <Description color="primary" sx={{ width: ICON_BOX, fontSize: 28 }} />
    );
  return (
    <Box
      component="li"
      sx={{
        position: 'relative',
        width: kind === 'image' ? PICTURE_BOX : 340,
        maxWidth: '100%',
        borderRadius: RADIUS,
        outline: 1,
        outlineColor: 'divider',
        overflow: 'hidden',
      }}
    >
      {kind === 'image' && <Picture file={file} size={PICTURE_BOX} />}
      {(kind === 'video' || kind === 'audio') && <Player kind={kind} file={file} />}
      <Box sx={{ display: 'flex', alignItems: 'center', p: 0.75, pl: 1 }}>
        {kind === 'files' && <Box sx={{ display: 'flex', mr: 1 }}>{icon}</Box>}
        <Box sx={{ flex: 1, minWidth: 0 }}>
          <Typography noWrap variant="body2" title={name}>
            {name}
          </Typography>
          <Typography noWrap variant="caption" component="p" color="textSecondary">
            {say(statusLine(file, progress))}
          </Typography>
        </Box>
        {!isLocal && (
          <ToolButton
            size="small"
            label={[`下载 ${name}`, `Download ${name}`]}
            onClick={() => void api.downloadFile(file)}
          >
            <Download fontSize="small" />
          </ToolButton>
        )}
        {onRemove && (
          <ToolButton
            size="small"
            label={
              isLocal ? [`取消上传 ${name}`, `Cancel ${name}`] : [`删除 ${name}`, `Delete ${name}`]
            }
            onClick={onRemove}
          >
            {isLocal ? <Close fontSize="small" /> : <Delete fontSize="small" />}
          </ToolButton>
        )}
      </Box>
      {progress !== undefined && (
        <LinearProgress
          variant="determinate"
          value={progress * 100}
          aria-label={say([`正在上传 ${name}`, `Uploading ${name}`])}
          sx={{ position: 'absolute', inset: 'auto 0 0' }}
        />
      )}
    </Box>
  );
}

interface FileListProps {
  readonly kind: FileField['kind'];
  readonly files: readonly UploadedFile[];
  readonly progress?: Readonly<Record<string, number>>;
  readonly onRemove?: (file: UploadedFile) => void;
}

export function FileList({ kind, files, progress, onRemove }: FileListProps): ReactElement {
  return (
    <Box
      component="ul"
      sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, m: 0, p: '1px', listStyle: 'none' }}
    >
      {files.map((file) => (
        <FileCard
          key={file.key}
          kind={kind}
          file={file}
          album={files}
          progress={progress?.[file.key]}
          onRemove={onRemove && (() => onRemove(file))}
        />
      ))}
    </Box>
  );
}
