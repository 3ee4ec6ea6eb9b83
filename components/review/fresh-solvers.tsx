import { useState } from 'react'
import { Button } from '../ui/button'
import { isBeingVerified, type Sample } from './sample'
import { useEndpoints, useRerun } from './use-rerun'

/** A whole re-run from within a relabel. Its solvers never hear of the new answer. */
export function FreshSolvers({ dataset, sample }: { dataset: string; sample: Sample }) {
  const [endpoints, rerun] = [useEndpoints(), useRerun(dataset, sample.id)]
  const [choosing, setChoosing] = useState(false)
  if (rerun.isPending || isBeingVerified(sample)) {
    return <span role="status">Fresh solvers are at work, unaware of your answer…</span>
  }
  if (!choosing) {
    return (
      <>
        {rerun.error && <span className="text-bad">{rerun.error.message}</span>}
        <Button small onClick={() => setChoosing(true)}>
          Ask fresh solvers
        </Button>
      </>
    )
  }
  return endpoints.data?.map(({ id, name }, index) => (
    <Button
      key={id}
      small
      autoFocus={index === 0}
      onClick={({ currentTarget }) => {
        // This button is about to go, and the form's keys work only from inside it.
        currentTarget.form?.querySelector('textarea')?.focus()
        setChoosing(false)
        rerun.mutate({ endpoint: id })
      }}
    >
      Ask {name}
    </Button>
  ))
}
