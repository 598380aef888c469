import QueryStats from '@mui/icons-material/QueryStats';
import type { ReactNode } from 'react';
import { BIG_DATA_PATH } from '@/authProvider/addresses';
import { useSession } from '@/authProvider/session';
import { BarButton } from '@/engine/web/widgets/ToolButton';

export function BigDataButton(): ReactNode {
  return (
    useSession().groups.areaAdmin && (
      <BarButton label={['大数据平台', 'Big-data platform']} href={BIG_DATA_PATH} target="_blank">
        <QueryStats />
      </BarButton>
    )
  );
}
