import { useMediaQuery } from '@mui/material';

/** Whether the screen is as narrow as a phone's. */
export function useNarrow(): boolean {
  return useMediaQuery((theme) => theme.breakpoints.down('sm'), { noSsr: true });
}
