import { useMutation, useQuery } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { BudgetFields, budgetIn } from '../runs/launch/budget-fields'
import { unwrap, useRunActions } from '../runs/run-actions'
import { useTRPC, type Inputs } from '../shell/api'
import { runPath } from '../shell/paths'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Field, textIn } from '../ui/field'
import { count, plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { describeFilter } from './sample-filter'

interface Props {
  selection: Inputs['samples']['count']
  total: number
  onClose: () => void
}

export function RerunDialog({ selection, total, onClose }: Props) {
  const [actions, router] = [useRunActions(), useRouter()]
  const endpoints = useQuery(useTRPC().endpoints.list.queryOptions())
  const rerun = useMutation({
    mutationFn: (form: HTMLFormElement) =>
      unwrap(
        actions.rerunSelection({
          selection,
          endpoint: textIn(form, 'endpoint'),
          budget: budgetIn(form),
        }),
      ),
    onSuccess: ({ id }) => router.push(runPath(selection.dataset, id)),
  })
  const error = rerun.error ?? endpoints.error
  const action = `Re-run ${plural(total, 'sample')}`
  return (
    <Dialog title={`${action}?`} onClose={onClose}>
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault()
          rerun.mutate(event.currentTarget)
        }}
      >
        <p className="font-medium wrap-anywhere">Listed by: {describeFilter(selection.filter)}</p>
        <p className="text-soft">
          Each is verified anew, at four or more model calls a sample: {count(4 * total)} or more in
          all. Earlier attempts and reviews are kept. You can pause or cancel the run on its page.
        </p>
        <Field label="Endpoint">
          <select name="endpoint" required>
            <option value="">Choose…</option>
            {endpoints.data?.map(({ id, name, simulated }) => (
              <option key={id} value={id}>
                {simulated ? `${name} (simulated)` : name}
              </option>
            ))}
          </select>
        </Field>
        <BudgetFields />
        {error && <Notice tone="bad">{error.message}</Notice>}
        <Button
          type="submit"
          variant="primary"
          className="self-end"
          busy={rerun.isPending || rerun.isSuccess}
        >
          {action}
        </Button>
      </form>
    </Dialog>
  )
}
