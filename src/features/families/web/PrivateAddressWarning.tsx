import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { isPrivateHost } from '@/config';
import { currentDeployment } from '@/engine/web/browser/site';
import { useSay } from '@/engine/web/i18n/say';

/** Stands before any code or link for families that their phones could not open. */
export function PrivateAddressWarning(): ReactNode {
  const say = useSay();
  const { host, hostname } = location;
  return (
    !currentDeployment().publicUrl &&
    isPrivateHost(hostname) && (
      <Alert severity="warning" role="note" sx={{ flexBasis: '100%', displayPrint: 'none' }}>
        {say([
          `二维码和链接指向内网地址 ${host}，家长的手机打不开。请先让系统管理员设置公网地址（publicUrl），再打印或转发。`,
          `Codes and links lead to the private address ${host}, which a parent's phone cannot open. Have the operator set the public address (publicUrl) before you print or share them.`,
        ])}
      </Alert>
    )
  );
}
