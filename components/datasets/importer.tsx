import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC } from '../shell/api'
import { datasetPath } from '../shell/paths'
import { Button, LinkButton } from '../ui/button'
import { ImportForm } from './import-form'
import { ImportReport, type Report } from './import-report'
import { SourcePicker, type Found } from './source-picker'

/** Three steps: pick files, choose a source among them, read the report. */
export function Importer() {
  const [found, setFound] = useState<Found | null>(null)
  const [report, setReport] = useState<Report | null>(null)
  const discard = useMutation(useTRPC().imports.discardUpload.mutationOptions())

  function release() {
    if (found && 'upload' in found.origin) discard.mutate({ id: found.origin.upload })
    setFound(null)
  }

  if (report) {
    return (
      <div className="flex flex-col gap-4">
        <ImportReport report={report} />
        <div className="flex gap-2">
          <LinkButton variant="primary" href={datasetPath(report.dataset)} onClick={release}>
            Open {report.dataset}
          </LinkButton>
          <Button onClick={() => setReport(null)}>Import more</Button>
        </div>
      </div>
    )
  }
  if (!found) return <SourcePicker onFound={setFound} />
  return (
    <ImportForm
      found={found}
      onCancel={release}
      onImported={(result) => {
        setReport(result)
        // The files are kept while they hold another source, or images to be found by another column.
        if (found.sources.length === 1 && !result.missingImages) release()
      }}
    />
  )
}
