import { APIConnectionError, APIConnectionTimeoutError, APIError } from 'openai'
import { Fault, messageOf } from '@/core/errors'

/** Every further call would fail alike, so the run pauses instead of failing each sample. */
export class EndpointUnusable extends Fault {
  override name = 'EndpointUnusable'
}

const rootCause = (error: unknown): unknown =>
  error instanceof Error && error.cause ? rootCause(error.cause) : error

const unusable: Record<number, string> = {
  401: 'The endpoint refused the API key',
  402: 'The account has no credit or quota left',
  404: 'The endpoint has no such model or path (does its address end in /v1?)',
  415: 'The model takes no images',
}

/** `hide` takes the key out of whatever the endpoint said. */
export function toFault(error: unknown, baseUrl: string, hide: (text: string) => string): Fault {
  if (error instanceof APIConnectionTimeoutError) {
    return new Fault(`The endpoint at ${baseUrl} did not answer in time.`)
  }
  if (error instanceof APIConnectionError) {
    const cause = rootCause(error) as NodeJS.ErrnoException
    return new Fault(
      `The endpoint at ${baseUrl} cannot be reached (${hide(cause.code ?? cause.message)}).`,
    )
  }
  const said = hide(messageOf(error)).slice(0, 600)
  if (!(error instanceof APIError)) return new Fault(`The endpoint's reply is unreadable: ${said}`)
  const movedTo = error.status < 400 && error.headers?.get('location')
  if (movedTo) {
    return new EndpointUnusable(
      `The endpoint redirects to ${hide(movedTo).slice(0, 200)}, which is not followed. Give it the address that answers.`,
    )
  }
  const why = unusable[error.status]
  return why
    ? new EndpointUnusable(`${why}: ${said}`)
    : new Fault(`The endpoint answered ${said.replace(/^\d+ /, (status) => `${status.trim()}: `)}`)
}
