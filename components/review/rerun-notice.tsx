import { runPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { Notice } from '../ui/notice'
import { laterAttempt, type Sample } from './sample'

/** Follows an attempt that has not ended well yet: a re-run, or a sample's first verification. */
export function RerunNotice({ dataset, sample }: { dataset: string; sample: Sample }) {
  const later = laterAttempt(sample)
  const attempt = later ?? sample.attempts.find(({ id }) => id === sample.attempt?.id)
  if (attempt?.verdict === 'accepted' || attempt?.verdict === 'rejected') return null

  const run = attempt?.run
  const action = run && (
    <LinkButton small href={runPath(dataset, run.id)}>
      Open run {run.id}
    </LinkButton>
  )
  if (attempt?.verdict === 'failed') {
    return (
      <Notice tone={later ? 'bad' : 'warn'} action={action}>
        {later
          ? `The re-run failed, so the earlier attempt stands. ${later.reason}`
          : 'This attempt did not finish, which is no verdict on the answer. Press R to run it again.'}
      </Notice>
    )
  }
  if (run?.state === 'running') {
    return (
      <Notice tone="accent" busy action={action}>
        {later ? 'Re-running' : 'Verifying'} this sample. The result will show here; J moves on
        meanwhile.
      </Notice>
    )
  }
  if (run?.state === 'paused') {
    return (
      <Notice tone="warn" action={action}>
        The run that verifies this sample is paused. {run.reason}
      </Notice>
    )
  }
  return later ? null : <Notice tone="neutral">Not verified yet. Press R to verify it.</Notice>
}
