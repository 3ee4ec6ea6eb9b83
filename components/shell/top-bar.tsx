'use client'

import { useQuery } from '@tanstack/react-query'
import clsx from 'clsx'
import { ChevronsUpDown } from 'lucide-react'
import Link from 'next/link'
import { useParams, usePathname } from 'next/navigation'
import { DropdownMenu } from 'radix-ui'
import { useState } from 'react'
import { SaveStatus } from '../outbox/save-status'
import { buttonClass } from '../ui/button'
import { AccountMenu } from './account-menu'
import { useTRPC } from './api'
import { useMe } from './me'
import { auditPath, datasetPath, releasesPath, reviewPath, runsPath, samplesPath } from './paths'

function Tab({ href, exact, children }: { href: string; exact?: boolean; children: string }) {
  const pathname = usePathname()
  const current = exact ? pathname === href : pathname.startsWith(href)
  return (
    <Link
      href={href}
      prefetch={false}
      aria-current={current ? 'page' : undefined}
      className={clsx(
        'rounded-md px-2.5 py-1 font-medium',
        current ? 'bg-hover' : 'text-soft hover:text-ink',
      )}
    >
      {children}
    </Link>
  )
}

const item = 'block truncate rounded px-2 py-1.5 outline-none data-highlighted:bg-hover'

function DatasetItems() {
  const { data } = useQuery(useTRPC().datasets.names.queryOptions())
  return data?.map((name) => (
    <DropdownMenu.Item key={name} asChild>
      <Link href={datasetPath(name)} className={item}>
        {name}
      </Link>
    </DropdownMenu.Item>
  ))
}

function DatasetMenu({ dataset }: { dataset: string }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger title="Switch dataset" className={buttonClass({ variant: 'quiet' })}>
        <span className="max-w-48 truncate text-ink">{dataset}</span>
        <ChevronsUpDown />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          className="z-50 max-h-96 w-60 overflow-y-auto rounded-lg border bg-raised p-1 shadow-lg"
        >
          <DatasetItems />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

export function TopBar() {
  const { name } = useParams<{ name?: string }>()
  const [pathname, me] = [usePathname(), useMe()]
  // Settings keeps the dataset's tabs, as the way back to the run that needed an endpoint.
  const [dataset, setDataset] = useState(name && decodeURIComponent(name))
  const named = pathname === '/settings' ? dataset : name && decodeURIComponent(name)
  if (named !== dataset) setDataset(named)
  return (
    <header className="flex h-11 shrink-0 items-center gap-1 border-b px-3">
      <Link
        href="/"
        prefetch={false}
        className="mr-2 flex shrink-0 items-center gap-2 font-semibold"
      >
        <img src="/icon.svg" alt="" className="size-5" />
        VeriEvol
      </Link>
      <nav aria-label="Main" className="flex flex-1 items-center gap-0.5">
        <Tab href="/datasets" exact>
          Datasets
        </Tab>
        {dataset && (
          <>
            <span className="text-edge">/</span>
            <DatasetMenu dataset={dataset} />
            <span className="mr-2 ml-1 h-4 border-l" />
            <Tab href={datasetPath(dataset)} exact>
              Overview
            </Tab>
            <Tab href={samplesPath(dataset)}>Samples</Tab>
            <Tab href={reviewPath(dataset)}>Review</Tab>
            <Tab href={runsPath(dataset)}>Runs</Tab>
            <Tab href={auditPath(dataset)}>Audit</Tab>
            <Tab href={releasesPath(dataset)}>Releases</Tab>
          </>
        )}
        <span className="flex-1" />
        <SaveStatus />
        <Tab href="/settings">Settings</Tab>
        {me.hasAccount && <AccountMenu />}
      </nav>
    </header>
  )
}
