import { QRCodeSVG } from 'qrcode.react';
import type { ReactElement } from 'react';
import { useSay } from '@/engine/web/i18n/say';
import { parentLink } from './addresses';

/** The QR code that opens a report on a parent's phone. */
export function LinkCode(props: { readonly token: string; readonly size: number }): ReactElement {
  const { token, size } = props;
  const say = useSay();
  return (
    <QRCodeSVG
      value={parentLink(token)}
      size={size}
      level="M"
      marginSize={2}
      title={say(['报告二维码', 'QR code of the report'])}
    />
  );
}
