'use client'

import { usePrefetchQuery } from '@tanstack/react-query'
import { useSearchParams } from 'next/navigation'
import { useTRPC } from '../shell/api'
import { auditPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { Page } from '../ui/page'
import { Agreement } from './agreement'
import { Certificates } from './certificates'
import { Contamination } from './contamination'
import { LikelyErrors } from './likely-errors'
import { SecondLook } from './second-look'
import { WhatIf } from './what-if'

const views = [
  {
    name: 'certificates',
    title: 'Certificates',
    about: 'Bound the share of wrong labels in a release, from a random draw reviewed blind.',
    View: Certificates,
  },
  {
    name: 'likely-errors',
    title: 'Likely errors',
    about: 'Accepted samples, ranked by the signs in their traces and by your verdicts so far.',
    View: LikelyErrors,
  },
  {
    name: 'what-if',
    title: 'What-if',
    about: 'Try another gate on the stored traces, with no model call.',
    View: WhatIf,
  },
  {
    name: 'second-look',
    title: 'Second look',
    about: 'Verdicts that their own traces do not bear out.',
    View: SecondLook,
  },
  {
    name: 'contamination',
    title: 'Contamination',
    about: 'Samples that share a figure or a question with a benchmark stay out of training.',
    View: Contamination,
  },
  {
    name: 'agreement',
    title: 'Agreement',
    about:
      'How far reviewers agree with each other and with the machine, and what they find wrong.',
    View: Agreement,
  },
] as const

export function AuditScreen({ dataset }: { dataset: string }) {
  // The first question after a large import reads its samples, so it is asked ahead of need.
  usePrefetchQuery(useTRPC().audits.secondLook.queryOptions({ dataset }))
  const wanted = useSearchParams().get('view')
  const { name: current, about, View } = views.find(({ name }) => name === wanted) ?? views[0]
  return (
    <Page title="Audit" about={about}>
      <nav aria-label="Audit" className="flex flex-wrap gap-1">
        {views.map(({ name, title }) => (
          <LinkButton
            key={name}
            href={auditPath(dataset, { view: name })}
            variant={name === current ? 'plain' : 'quiet'}
            aria-current={name === current ? 'page' : undefined}
          >
            {title}
          </LinkButton>
        ))}
      </nav>
      <View dataset={dataset} />
    </Page>
  )
}
