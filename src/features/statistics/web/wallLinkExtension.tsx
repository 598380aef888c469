import { BIG_DATA_PATH } from '@/authProvider/addresses';
import type { Extension } from '@/engine/web/extension';
import { say } from '@/engine/web/i18n/say';
import { ShownOnce } from '@/engine/web/widgets/ShownOnce';

export const wallLinkExtension: Extension = {
  receipt: ({ key }, dismiss) =>
    typeof key === 'string' ? (
      <ShownOnce
        title={say(['大屏链接', 'Wall link'])}
        lead={say([
          '在大屏的浏览器中打开此链接，无需登录：',
          "Open this in the screen's browser. It needs no login:",
        ])}
        // A fragment reaches no proxy's log, and a static host needs no rule for it.
        text={`${location.origin}${BIG_DATA_PATH}#${key}`}
        hint={say([
          '链接只显示这一次。持有者只能看到大屏上的汇总数字；作废或您的账号停用后失效。',
          "It is shown only this once. Its holder sees only the wall's figures, until it is revoked or your account is disabled.",
        ])}
        onClose={dismiss}
      />
    ) : undefined,
};
