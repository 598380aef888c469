import type { ReactElement, ReactNode } from 'react';
import { formatSize } from '../../../config/files';
import type { Label } from '../../../config/label';
import type { SystemStatus } from '../../../engine/core/wire/system';
import { useSay } from '../../../engine/web/i18n/say';
import { Pairs, Part } from '../../../engine/web/widgets/Part';
import { Outcome } from './Outcome';

const KINDS = {
  embedded: ['内置数据库', 'Embedded'],
  postgres: ['PostgreSQL', 'PostgreSQL'],
  disk: ['本机磁盘', 'Local disk'],
  s3: ['S3 对象存储', 'S3 bucket'],
} as const satisfies Record<string, Label>;

function durationOf(seconds: number): Label {
  const total = Math.floor(seconds / 60);
  const [days, hours, minutes] = [
    Math.floor(total / 1440),
    Math.floor(total / 60) % 24,
    total % 60,
  ];
  if (days > 0) {
    return [`${days} 天 ${hours} 小时`, `${days} d ${hours} h`];
  }
  if (hours > 0) {
    return [`${hours} 小时 ${minutes} 分钟`, `${hours} h ${minutes} min`];
  }
  return minutes > 0 ? [`${minutes} 分钟`, `${minutes} min`] : ['不到 1 分钟', 'Under a minute'];
}

interface CardProps {
  readonly title: Label;
  readonly facts: readonly (readonly [Label, ReactNode])[];
}

function Card({ title, facts }: CardProps): ReactElement {
  const say = useSay();
  return (
    <Part title={title}>
      <Pairs termWidth="6em" pairs={facts.map(([term, value]) => [say(term), value])} />
    </Part>
  );
}

export function Health({ server, database, storage }: SystemStatus): ReactElement {
  const say = useSay();
  return (
    <>
      <Card
        title={['服务器', 'Server']}
        facts={[
          [['主机', 'Host'], server.host],
          [['版本', 'Version'], server.version],
          [['已运行', 'Uptime'], say(durationOf(server.uptimeSeconds))],
          [['内存', 'Memory'], formatSize(server.memory)],
        ]}
      />
      <Card
        title={['数据库', 'Database']}
        facts={[
          [['类型', 'Kind'], say(KINDS[database.kind])],
          [['版本', 'Version'], database.version],
          [['大小', 'Size'], formatSize(database.size)],
          [['响应时间', 'Latency'], `${database.latencyMs} ms`],
        ]}
      />
      <Card
        title={['文件存储', 'File storage']}
        facts={[
          [['类型', 'Kind'], say(KINDS[storage.kind])],
          [['文件数', 'Files'], storage.files.toLocaleString('en')],
          [['大小', 'Size'], formatSize(storage.size)],
          [
            ['读写检查', 'Write test'],
            <Outcome
              key="test"
              outcome={storage.error ? 'unusable' : 'working'}
              error={storage.error}
            />,
          ],
        ]}
      />
    </>
  );
}
