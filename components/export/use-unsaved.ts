import { useOutboxState } from '../outbox/outbox-provider'

/** Whether this browser holds verdicts on the dataset that the server has not stored. */
export function useUnsaved(dataset: string): boolean {
  const { pending, refused } = useOutboxState()
  return [...pending, ...refused].some((entry) => entry.dataset === dataset)
}
