import type { ReactNode } from 'react'

export function DoorPage({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto bg-sunken p-6">
      <div className="mx-auto mt-[12vh] mb-auto flex w-full max-w-sm flex-col gap-4 rounded-lg border bg-raised p-6">
        <p className="flex items-center gap-2 font-semibold">
          <img src="/icon.svg" alt="" className="size-5" />
          VeriEvol
        </p>
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {children}
      </div>
    </div>
  )
}
