import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { inflateRawSync } from 'node:zlib'
import sharp from 'sharp'

export const jsonLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

export const parseLines = (bytes: Buffer | undefined) =>
  String(bytes)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

/** A new folder that is removed with the app's own. */
export const scratchFolder = (app: { home: string }) => mkdtemp(path.join(app.home, 'scratch-'))

export async function put(file: string, content: string | Buffer) {
  await mkdir(path.dirname(file), { recursive: true })
  await writeFile(file, content)
}

export const plainImage = (colour: string) =>
  sharp({ create: { width: 400, height: 300, channels: 3, background: colour } })
    .png()
    .toBuffer()

export interface Task {
  id: string
  question: string
  answer: string
  accepted: boolean
  reasoning?: string
}

function traceOf({ id, question, answer, accepted, reasoning = `That makes ${answer}.` }: Task) {
  const solver = {
    output: {
      status: 'answered',
      label: { answer },
      confidence: 0.9,
      concise_reasoning: reasoning,
      evidence: [{ source: 'top left corner', content: answer, bbox: [20, 30, 120, 90] }],
    },
  }
  const summary = accepted ? 'Nothing speaks against it.' : 'One shape was counted twice.'
  const verifier = {
    output: {
      pass_verification: accepted,
      confidence: 0.9,
      issues: accepted ? [] : [summary],
      summary,
    },
  }
  return {
    task: { sample_id: id, question, images: [`images/${id}.png`] },
    solver_primary: solver,
    solver_secondary: solver,
    candidate_verifiers: { solver_primary: verifier },
    selection: { accepted, selected_solver_variant: 'solver_primary' },
    deterministic_checks: {
      items: [
        { name: 'solver_consensus', passed: true, details: '' },
        { name: 'verifier_for_solver_primary_pass', passed: accepted, details: summary },
      ],
    },
  }
}

/** A run in the layout of the paper's released verifier. */
export async function writeVerifierRun(folder: string, tasks: Task[]) {
  const traces = tasks.map(traceOf)
  await put(path.join(folder, 'tasks.jsonl'), jsonLines(traces.map(({ task }) => task)))
  for (const [index, { id }] of tasks.entries()) {
    await put(
      path.join(folder, `images/${id}.png`),
      await plainImage(`rgb(240,240,${255 - index})`),
    )
    await put(path.join(folder, `outputs/${id}/trace.json`), JSON.stringify(traces[index]))
  }
  return folder
}

/** The files of a small zip, by way of its central directory. */
export async function unzip(file: string): Promise<Map<string, Buffer>> {
  const zip = await readFile(file)
  const files = new Map<string, Buffer>()
  const short = (at: number) => zip.readUInt16LE(at)
  const long = (at: number) => zip.readUInt32LE(at)
  for (let at = long(zip.length - 6); long(at) === 0x02014b50;) {
    const header = long(at + 42)
    const start = header + 30 + short(header + 26) + short(header + 28)
    const body = zip.subarray(start, start + long(at + 20))
    const name = zip.toString('utf8', at + 46, at + 46 + short(at + 28))
    files.set(name, short(at + 10) === 0 ? body : inflateRawSync(body))
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32)
  }
  return files
}
