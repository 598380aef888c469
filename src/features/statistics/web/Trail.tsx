import NavigateNext from '@mui/icons-material/NavigateNext';
import Breadcrumbs from '@mui/material/Breadcrumbs';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import { useQueries } from '@tanstack/react-query';
import { LinkBase } from 'ra-core';
import type { ReactElement } from 'react';
import { useSession } from '../../../authProvider/session';
import { useSay } from '../../../engine/web/i18n/say';
import type { Selection } from './address';
import { backTo, kindLabel, stepsOf } from './drill';
import { stepNameQuery } from './stepNames';
import type { View } from './views';

interface TrailProps {
  readonly view: View;
  readonly selection: Selection;
  readonly addressAfter: (change: Partial<Selection>) => string;
}

/** Where the user has drilled to. Each earlier step leads back. */
export function Trail({ view, selection, addressAfter }: TrailProps): ReactElement {
  const say = useSay();
  const steps = stepsOf(selection, useSession().viewer.territory);
  const names = useQueries({
    queries: steps.map((step) => stepNameQuery(step, selection.modelTypeId)),
  });
  return (
    <Breadcrumbs
      aria-label={say(['统计范围', 'Drill path'])}
      separator={<NavigateNext fontSize="small" />}
      sx={{ overflowWrap: 'anywhere', '& .MuiBreadcrumbs-separator': { mx: 0.25 } }}
    >
      {steps.map((step, index) => {
        const name = say(names[index]?.data ?? kindLabel(step.kind));
        const next = steps[index + 1];
        return next ? (
          <Link key={index} component={LinkBase} to={addressAfter(backTo(view, step, next))}>
            {name}
          </Link>
        ) : (
          <Typography
            key={index}
            variant="subtitle1"
            component="span"
            color="textPrimary"
            aria-current="location"
          >
            {name}
          </Typography>
        );
      })}
    </Breadcrumbs>
  );
}
