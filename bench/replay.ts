import { Command } from 'commander'
import { execFile } from 'node:child_process'
import { mkdtemp } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import { z } from 'zod'
import { agreesWithSupplied, contractSchema } from '@/core/answers'
import { eventsOf } from '@/core/trace/events'
import { clusterHypotheses } from '@/core/verify/clusters'
import { portOption } from '@/server/cli/support'
import { packageRoot } from '@/server/package-files'
import { unpackTrace } from '@/server/services/traces'
import { openWorkbench } from '@/server/workbench'
import { serveReplay } from './replay/endpoint'

const command = new Command('npm run bench -- replay')
  .description(
    'verify real seeds with recorded model answers as the solvers, and count their disagreements',
  )
  .argument('<folder>', 'holds seeds/gold.jsonl and responses/*.jsonl')
  .addOption(portOption())
  .addHelpText(
    'after',
    '\nWith --port it only serves the endpoint, for a run that you launch yourself.',
  )
  .parse()
const given = path.resolve(process.env.INIT_CWD ?? '', command.args[0]!)
const folder = path.basename(given) === 'responses' ? path.dirname(given) : given
const { port } = command.opts<{ port?: number }>()
const { baseUrl, close } = await serveReplay(folder, port ?? 0)

async function verifySeeds(home: string): Promise<void> {
  const env = {
    ...process.env,
    DATABASE_URL: '',
    OPENAI_API_KEY: '',
    VERIEVOL_HOME: home,
    OPENAI_BASE_URL: baseUrl,
    VERIEVOL_MODEL: 'replay',
  }
  const bin = path.join(packageRoot, 'bin/verievol.js')
  for (const args of [
    ['import', path.join(folder, 'seeds/gold.jsonl')],
    ['run', 'verify'],
  ]) {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [bin, ...args, '--dataset', 'replay'],
      { env },
    )
    console.log(stdout.trim())
  }
}

/** Read back from the stored traces, not from the recordings. */
async function countOutcomes(home: string): Promise<Record<string, number>> {
  const { db, close } = await openWorkbench({ home })
  const samples = await db.sample.findMany({
    include: { seed: true, currentAttempt: { include: { trace: true } } },
  })
  await close()
  const counts: Record<string, number> = {}
  for (const { seed, currentAttempt, ...sample } of samples) {
    const contract = contractSchema.parse(sample.contract)
    const hypotheses = eventsOf(unpackTrace(currentAttempt?.trace?.body), 'hypothesis')
    const [leader, ...rivals] = clusterHypotheses(hypotheses, contract)
    const supplied = z.string().parse(seed.answer)
    const isRight =
      leader && agreesWithSupplied(leader.answer, supplied, contract).outcome === 'equal'
    const outcome = !leader
      ? 'no recorded answer'
      : leader.members.length < 2
        ? 'no two solvers agree'
        : `${rivals.length > 0 ? 'two against one' : 'two agree, no rival'}, ${isRight ? 'right' : 'wrong'}`
    counts[outcome] = (counts[outcome] ?? 0) + 1
  }
  return counts
}

if (port === undefined) {
  const home = await mkdtemp(path.join(tmpdir(), 'verievol-replay-'))
  await verifySeeds(home).finally(close)
  console.table(Object.fromEntries(Object.entries(await countOutcomes(home)).sort()))
  console.log(`To read the traces: VERIEVOL_HOME=${home} npm start`)
} else {
  console.log(`Replaying as the model \`replay\` at ${baseUrl}`)
}
