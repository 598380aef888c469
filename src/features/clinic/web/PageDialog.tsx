import {
  Alert,
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
} from '@mui/material';
import { QRCodeCanvas } from 'qrcode.react';
import { useRef, type ReactElement } from 'react';
import { Form, TextInput } from 'react-admin';
import { call } from '@/dataProvider/client';
import { can } from '@/engine/core/permissions';
import type { Row, Values } from '@/engine/core/resource';
import type { ApiError } from '@/engine/web/api/ApiError';
import { useViewer } from '@/engine/web/api/providers';
import { saveBlob } from '@/engine/web/browser/storage';
import { toast } from '@/engine/web/feedback';
import { useSay } from '@/engine/web/i18n/say';
import { CopyText } from '@/engine/web/widgets/CopyText';
import { Hint } from '@/engine/web/widgets/marks';
import { PrivateAddressWarning, publicLink } from '@/features/families/web';
import { withId } from '@/features/visits/calls';
import { hospital } from '@/resources/hospital';
import { CLINIC_CALLS, CLINIC_PAGES } from '../calls';

function Revoke({ id }: Pick<Row, 'id'>): ReactElement {
  const say = useSay();
  const revoke = ({ phone }: Values): Promise<unknown> =>
    call<number>('POST', withId(CLINIC_CALLS.revoke, id), { body: { phone }, quiet: true }).then(
      (count) => toast(say([`已作废${count}个链接`, `Links revoked: ${count}`]), 'success'),
      (error: ApiError) => ({ phone: error.body.errors?.phone ?? error.message }),
    );
  return (
    <Form record={{}} onSubmit={revoke}>
      <Box sx={{ display: 'flex', gap: 1, alignItems: 'baseline' }}>
        <TextInput
          source="phone"
          label={say(['家长手机号', "Guardian's phone"])}
          helperText={say([
            '家长的专属链接外泄时，可在此作废。预约和券仍保留',
            "If a guardian's private link has leaked, revoke it. What they hold stays",
          ])}
        />
        <Button type="submit" variant="outlined" color="error" sx={{ flex: 'none' }}>
          {say(['作废专属链接', 'Revoke links'])}
        </Button>
      </Box>
    </Form>
  );
}

/** The link and QR code of a clinic's page. */
export default function PageDialog(props: { row: Row; onClose: () => void }): ReactElement {
  const { row, onClose } = props;
  const say = useSay();
  const viewer = useViewer();
  const canvas = useRef<HTMLCanvasElement>(null);
  const link = publicLink(withId(CLINIC_PAGES.clinic, row.id));
  const save = (): void =>
    canvas.current?.toBlob((blob) => blob && saveBlob(blob, `${row.displayName}.png`));
  return (
    <Dialog open fullWidth onClose={onClose}>
      <DialogTitle>{`${say(['诊所主页', "Clinic's page"])} · ${row.displayName}`}</DialogTitle>
      <DialogContent sx={{ display: 'grid', gap: 2 }}>
        {!row.publicPage && (
          <Alert severity="warning">
            {say([
              '主页尚未开放，此链接还打不开。请编辑该医院，打开“开放诊所主页”。',
              'The page is closed, so this link opens nothing yet. Edit the hospital, and turn on “Public page”.',
            ])}
          </Alert>
        )}
        <PrivateAddressWarning />
        <Hint>
          {say([
            '家长扫码后无需登录，即可查看轮播图、服务、医生和活动，并预约、领券和报名。',
            'With no login, guardians see the banners, services, doctors and activities, and book, claim and join.',
          ])}
        </Hint>
        <QRCodeCanvas
          ref={canvas}
          value={link}
          // Large enough for a poster, when saved.
          size={800}
          level="M"
          marginSize={2}
          aria-label={say(['诊所主页二维码', "QR code of the clinic's page"])}
          style={{ width: 200, height: 200, justifySelf: 'center' }}
        />
        <CopyText text={link} />
        {can(viewer, 'update', hospital) && <Revoke id={row.id} />}
      </DialogContent>
      <DialogActions>
        <Button onClick={onClose}>{say(['关闭', 'Close'])}</Button>
        <Button variant="contained" onClick={save}>
          {say(['下载二维码', 'Save the QR code'])}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
