import type { ReleaseAudit } from '@/core/audit/audit'
import { ASSUMPTIONS, claimOf, recordLines } from '@/core/audit/certificate'
import { changesLine } from './diff'
import { policyLines } from './policy'
import type { Contents, ReleaseRecord } from './release'
import { stageSchema } from './row'
import type { Counts, LeftOut } from './summary'

/** Names and licences come from users' files, and must not become links, tags or table cells. */
const asText = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&#!$~]/g, '\\$&')

const figure = (count: number) => count.toLocaleString('en')

function table(headings: string[], rows: [string, ...number[]][]): string {
  if (rows.length === 0) return ''
  const lines = [
    headings,
    headings.map((_, index) => (index === 0 ? '---' : '---:')),
    ...rows.map(([name, ...counts]) => [asText(name), ...counts.map(figure)]),
  ]
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

const counted = (heading: string, counts: Counts) =>
  table(
    [heading, 'Rows'],
    counts.map(({ name, count }) => [name, count]),
  )

const reasons = (heading: string, groups: LeftOut) =>
  table(
    [heading, 'Samples'],
    groups.map(({ reason, count }) => [reason, count]),
  )

const bullets = (lines: string[]) => lines.map((line) => `- ${asText(line)}`).join('\n')

/** Every audit is listed, so that one that passed cannot hide those that did not. */
function certificates(audits: ReleaseAudit[] = []): string[] {
  if (audits.length === 0) return ['No audit has bounded the share of wrong labels.']
  return [
    ...audits.flatMap((audit) => [
      `**Audit ${audit.id}. ${claimOf(audit)}**`,
      bullets(recordLines(audit)),
    ]),
    'A bound assumes the following.',
    bullets(ASSUMPTIONS),
  ]
}

function origin(about: Contents | ReleaseRecord): string[] {
  if (!('name' in about))
    return [
      `# ${asText(about.dataset)}`,
      'Exported by VeriEvol Workbench straight from the dataset, not from a frozen release.',
    ]
  const { dataset, name, createdAt, hash, since } = about
  return [
    `# ${asText(`${dataset} ${name}`)}`,
    `Frozen by VeriEvol Workbench at ${createdAt}. The SHA-256 of its rows (\`rows.jsonl\`, in the \`rows\` format) is \`${hash}\`.`,
    since
      ? `Since ${asText(since.name)}: ${changesLine(since.counts)}.`
      : 'This is the first release.',
  ]
}

/** The dataset card, in Markdown. `usage` is what one export adds about its own files. */
export function cardOf(
  about: (Contents | ReleaseRecord) & { audits?: ReleaseAudit[] },
  usage: string[] = [],
): string {
  const { summary, policy } = about
  const { stages } = summary
  const blocks = [
    ...origin(about),
    summary.simulated > 0 &&
      `**Rows from a simulated model: ${figure(summary.simulated)}. They are not for real training.**`,
    ...usage,
    '## Rows',
    table(
      ['Stage', 'Train', 'Validation'],
      stageSchema.options.map((name) => [
        name.toUpperCase(),
        stages[name].rows.train,
        stages[name].rows.validation,
      ]),
    ),
    'Train and validation share no seed and no image, across both stages. Images that look like resized copies count as one.',
    summary.unrolled > 0 &&
      `RL rows without rollouts, whose difficulty is unknown: ${figure(summary.unrolled)}.`,
    counted('Topic', summary.topics),
    '## Sources and licences',
    'Licences are as the imported files stated them, and have not been checked. Each row keeps its own.',
    counted('Licence', summary.licences),
    counted('Source', summary.sources),
    summary.pointers > 0 &&
      `Rows whose images are not passed on: ${figure(summary.pointers)}. \`pointers.jsonl\` says where each image comes from and where to put it.`,
    '## Who or what labelled it',
    counted('Label from', summary.labellers),
    `Rows with a review: ${figure(summary.reviewed)} of ${figure(summary.rows)}. A label that a verifier failed to refute can still be wrong.`,
    counted('Reviewer', summary.reviewers),
    '## Label errors',
    ...certificates(about.audits),
    '## Policy',
    bullets(policyLines(policy)),
    reasons('Left out', summary.leftOut),
    reasons('In RL only', stages.sft.unfit),
    reasons('In SFT only', stages.rl.unfit),
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}
