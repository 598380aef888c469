import { useLocation, useParams } from 'ra-core';
import { useEffect, type ReactNode } from 'react';
import { Code } from '../../../../engine/core/wire/answer';
import { ApiError } from '../../../../engine/web/api/ApiError';
import { RowAbsent } from '../../../../engine/web/RowAbsent';
import { useTab } from '../../../../engine/web/useTab';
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
