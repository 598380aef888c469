import Box from '@mui/material/Box';
import type { Extension } from '../../../engine/web/extension';
import { PlaceholderButtons, TextPreview } from './TextPreview';

export const templateExtension: Extension = {
  UnderForm: ({ values }) => (
    <Box sx={{ display: 'grid', gap: 1.5, mb: 2 }}>
      <PlaceholderButtons values={values} />
      <TextPreview values={values} />
    </Box>
  ),
  UnderDetail: ({ values }) => (
    <Box sx={{ mt: 2 }}>
      <TextPreview values={values} />
    </Box>
  ),
};
