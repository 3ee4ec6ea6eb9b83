import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC } from '../shell/api'
import { datasetPath } from '../shell/paths'
import { Button, LinkButton } from '../ui/button'
import { ImportForm } from './import-form'
import { ImportReport, type Report } from './import-report'
import { SourcePicker, type Found } from './source-picker'

/** Three steps: pick files, preview a source among them, read the report. */
export function Importer() {
  const [found, setFound] = useState<Found | null>(null)
  const [report, setReport] = useState<Report | null>(null)
  const discard = useMutation(useTRPC().imports.discardUpload.mutationOptions())

  function release() {
    if (found) discard.mutate({ id: found.origin.upload })
    setFound(null)
  }

  if (!found && !report) return <SourcePicker onFound={setFound} />
  return (
    <>
      {report && (
        <div className="flex flex-col gap-4">
          <ImportReport report={report} />
          <div className="flex gap-2">
            {report.imported + report.unchanged > 0 && (
              <LinkButton variant="primary" href={datasetPath(report.dataset)} onClick={release}>
                Open {report.dataset}
              </LinkButton>
            )}
            <Button onClick={() => setReport(null)}>Import more</Button>
          </div>
        </div>
      )}
      {/* Hidden, not removed, so that the mapping is still there for another try. */}
      {found && (
        <div hidden={report !== null}>
          <ImportForm
            found={found}
            onCancel={release}
            onImported={(result) => {
              setReport(result)
              // The files are kept while they hold another source, or more to be got from this one.
              const isDone = !result.missingImages && !result.cancelled && !result.skipped
              if (found.sources.length === 1 && isDone) release()
            }}
          />
        </div>
      )}
    </>
  )
}
