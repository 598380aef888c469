import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useSession } from '../../authProvider/session';
import { useSay } from '../../i18n/say';
import { menuPagesFor } from '../../layout/routes/guard';
import { CountCard } from './CountCard';
import { Greeting } from './Greeting';

export default function HomePage(): ReactNode {
  const say = useSay();
  const pages = menuPagesFor(useSession().viewer);
  const lists = new Set(pages.flatMap(({ right }) => right?.resource ?? []));
  return (
    <>
      <Greeting />
      <Typography component="h2" variant="h6" sx={{ mt: 2.5, mb: 1.5 }}>
        {say(['数据概览', 'At a glance'])}
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gap: { xs: 1.5, md: 2 },
          gridTemplateColumns: { xs: '1fr 1fr', sm: 'repeat(3, 1fr)', lg: 'repeat(4, 1fr)' },
        }}
      >
        {[...lists].map((resource) => (
          <CountCard key={resource.name} resource={resource} />
        ))}
      </Box>
    </>
  );
}
