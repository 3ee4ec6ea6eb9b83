import type { Part } from '@/core/trace/model'
import { Badge, SimulatedBadge } from '../ui/badge'
import { count, duration, words } from '../ui/format'
import { Crop, Thumbnail } from '../ui/picture'
import type { EventView } from './event-view'
import { OutcomeBadge } from './outcome-badge'
import { Json, Labelled, Source } from './parts'
import { toolGist } from './tool-gist'

function PartView({ part }: { part: Part }) {
  if (part.type === 'text') return <Source>{part.text}</Source>
  if (part.type === 'crop') return <Crop region={part.region} className="h-20 w-32" />
  return <Thumbnail hash={part.image} width={320} className="h-20 w-32" />
}

export const modelCallView: EventView<'model-call'> = {
  title: 'Model call',
  summary: ({ role, reply }) => (
    <>
      {reply.simulated && <SimulatedBadge />}
      {reply.finish && reply.finish !== 'stop' && <Badge tone="warn">{words(reply.finish)}</Badge>}
      <span className="truncate">
        {[
          role,
          reply.promptTokens !== undefined &&
            `${count(reply.promptTokens)} → ${count(reply.completionTokens ?? 0)} tokens`,
          reply.ms !== undefined && duration(reply.ms),
        ]
          .filter(Boolean)
          .join(' · ')}
      </span>
    </>
  ),
  detail: ({ sent, reply, temperature }) => (
    <>
      {reply.model && (
        <Labelled label="Model">
          {reply.model}
          {temperature !== undefined && ` at temperature ${temperature}`}
        </Labelled>
      )}
      {!sent.length && <Labelled label="Prompt">Not recorded.</Labelled>}
      {sent.map(({ role, parts }, index) => (
        <Labelled key={index} label={words(role)}>
          <div className="space-y-1.5">
            {parts.map((part, place) => (
              <PartView key={place} part={part} />
            ))}
          </div>
        </Labelled>
      ))}
      {reply.reasoning && (
        <Labelled label="Thinking">
          <Source>{reply.reasoning}</Source>
        </Labelled>
      )}
      <Labelled label="Reply">
        <Source>{reply.text}</Source>
      </Labelled>
    </>
  ),
}

export const toolCallView: EventView<'tool-call'> = {
  title: 'Tool call',
  summary: ({ tool, result, automatic }) => (
    <>
      {!result.ok && <OutcomeBadge outcome="error" />}
      {automatic && <Badge>Automatic</Badge>}
      <span className="truncate">
        {tool}: {toolGist(result.summary)}
      </span>
    </>
  ),
  detail: ({ args, result }) => (
    <>
      <Labelled label="Arguments">
        <Json value={args} />
      </Labelled>
      {result.region && (
        <Labelled label="Looked at">
          <Crop region={result.region} className="h-28 w-44" />
        </Labelled>
      )}
      <Labelled label="Result">
        <Source>{result.summary}</Source>
      </Labelled>
      {result.data !== undefined && (
        <Labelled label="Data">
          <Json value={result.data} />
        </Labelled>
      )}
    </>
  ),
}
