import { useLocation, useParams } from 'ra-core';
import { useEffect, type ReactNode } from 'react';
import { ApiError } from '../../../../dataProvider/client';
import { Code } from '../../../../engine/core/wire/answer';
import { useTab } from '../../../../layout/tabs/useTab';
import { RowAbsent } from '../../../../views/RowAbsent';
import { WORK_PATH } from '../models/links';
import { ExamSheet } from './ExamSheet';
import { StraySaves } from './StraySaves';
import { useSheet } from './useSheet';
import '../charting/exam.css';

/** A model's exam sheet. `?case=ID` picks a child. */
export default function ExamPage(): ReactNode {
  const modelId = Number(useParams<{ modelId: string }>().modelId);
  const location = useLocation();
  const { close, setSubject } = useTab();
  const { data: sheet, error, refetch } = useSheet(modelId);
  const askedId = Number(new URLSearchParams(location.search).get('case')) || undefined;
  const subject = sheet?.model.displayName;
  useEffect(() => {
    if (subject) {
      setSubject(subject);
    }
  }, [subject, setSubject]);
  return sheet ? (
    <ExamSheet sheet={sheet} askedId={askedId} />
  ) : (
    <>
      {error instanceof ApiError && error.status === Code.notFound && (
        <StraySaves modelId={modelId} />
      )}
      <RowAbsent
        error={error}
        onRetry={() => void refetch()}
        onClose={() => close({ to: WORK_PATH })}
      />
    </>
  );
}
