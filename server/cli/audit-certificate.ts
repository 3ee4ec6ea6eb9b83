import { Command } from 'commander'
import { datasetOption, jsonOption, printResult, withWorkbench } from './support'

const certificate = (name: string, options: { dataset: string; json?: boolean }) =>
  withWorkbench(async ({ db }) => {
    const { findRelease } = await import('@/server/services/releases/stored')
    const { resultOf } = await import('@/core/audit/audit')
    const { ASSUMPTIONS, claimOf, recordLines } = await import('@/core/audit/certificate')
    const release = await findRelease(db, options.dataset, name)
    const audits = release.audits.map((audit) => ({
      ...audit,
      result: resultOf(audit),
      claim: claimOf(audit),
    }))
    // A later audit that missed its target has found errors that an earlier pass cannot hide.
    const latest = audits.findLast(({ result }) => result)
    const indented = (lines: string[]) => lines.map((line) => `  ${line}`)
    printResult(
      options,
      {
        release: release.name,
        hash: release.hash,
        certified: latest?.result?.passed ?? false,
        upper: latest?.result?.upper ?? null,
        confidence: latest?.plan.confidence ?? null,
        audits,
        assumptions: ASSUMPTIONS,
      },
      ...audits.flatMap((audit) => [
        `Audit ${audit.id}. ${audit.claim}`,
        ...indented(recordLines(audit)),
      ]),
      ...(latest
        ? ['Assumptions', ...indented(ASSUMPTIONS)]
        : [`${release.name} has no closed audit, and so no certificate.`]),
    )
  })

export const certificateCommand = (): Command =>
  new Command('certificate')
    .description("print a release's certificate, and every audit of it")
    .argument('<release>')
    .addOption(datasetOption())
    .addOption(jsonOption())
    .action(certificate)
