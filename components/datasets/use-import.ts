import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC, useTRPCClient, type Inputs } from '../shell/api'
import type { Report, Update } from './import-report'

/** Runs an import, and follows its progress. */
export function useImport(onImported: (report: Report) => void) {
  const [trpc, client, queries] = [useTRPC(), useTRPCClient(), useQueryClient()]
  const [progress, setProgress] = useState<Update['progress'] | null>(null)
  const cancelling = useMutation(trpc.imports.cancel.mutationOptions())
  const importing = useMutation({
    async mutationFn(request: Inputs['imports']['run']) {
      setProgress(null)
      cancelling.reset()
      for await (const { progress, report } of await client.imports.run.mutate(request)) {
        if (report) onImported(report)
        else setProgress(progress)
      }
    },
    onSettled: () => queries.invalidateQueries(),
  })
  return { importing, progress, cancelling }
}
