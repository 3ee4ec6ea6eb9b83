import { useQuery } from '@tanstack/react-query'
import { useTRPC } from '../shell/api'
import { runsPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { Card } from '../ui/page'

/** For a dataset that has only seeds. */
export function NextSteps({ dataset }: { dataset: string }) {
  const { data } = useQuery(useTRPC().endpoints.list.queryOptions())
  const real = data?.find(({ simulated }) => !simulated)
  const steps = [
    {
      title: 'Connect a model',
      about: real
        ? `${real.name} is ready, with ${real.model}.`
        : 'Add an OpenAI-compatible endpoint whose model takes images.',
      action: real ? 'See endpoints' : 'Add an endpoint',
      href: '/settings',
      primary: !real,
    },
    {
      title: 'Evolve the seeds',
      about: 'Turn each question into a harder one, and verify its answer.',
      action: 'Set up an evolve run',
      href: `${runsPath(dataset)}?mode=evolve`,
      primary: Boolean(real),
    },
    {
      title: 'Or verify them as they are',
      about: 'Find the seeds whose supplied answer does not hold up.',
      action: 'Set up a verify run',
      href: `${runsPath(dataset)}?mode=verify`,
      primary: false,
    },
  ]
  return (
    <Card title="Next steps" flush>
      <ul className="grid grid-cols-3 divide-x">
        {steps.map(({ title, about, action, href, primary }) => (
          <li key={title} className="flex flex-col items-start gap-1 p-4">
            <h3 className="font-semibold">{title}</h3>
            <p className="mb-2 flex-1 wrap-anywhere text-soft">{about}</p>
            <LinkButton href={href} variant={primary ? 'primary' : 'plain'}>
              {action}
            </LinkButton>
          </li>
        ))}
      </ul>
    </Card>
  )
}
