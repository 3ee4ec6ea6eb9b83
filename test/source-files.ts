import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import sharp from 'sharp'
import { afterAll } from 'vitest'

/** Gives a maker of folders with these files in them, all removed after the file's tests. */
export function scratchFolders() {
  const root = mkdtempSync(path.join(os.tmpdir(), 'verievol-files-'))
  afterAll(() => rmSync(root, { recursive: true, force: true }))
  return (files: Record<string, string | Uint8Array> = {}) =>
    writeFiles(mkdtempSync(path.join(root, 'folder-')), files)
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
    writeFileSync(path.join(folder, name), content)
  }
  return folder
}

export const jsonLines = (...rows: unknown[]) =>
  rows.map((row) => `${JSON.stringify(row)}\n`).join('')

export const readLines = (...file: string[]) =>
  readFileSync(path.join(...file), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

/** A PNG of one grey, so that each shade is another image. */
export const greyPng = (shade: number, width = 200, height = 100) =>
  sharp({ create: { width, height, channels: 3, background: { r: shade, g: shade, b: shade } } })
    .png()
    .toBuffer()

// The rest writes the files of the paper's released verifier.

export const toolStep = (tool: string, args, data, { artifacts = [], automatic = false } = {}) => ({
  action: 'tool',
  thought: `Try ${tool}.`,
  tool_name: tool,
  arguments: args,
  ...(!automatic && { raw_model_text: JSON.stringify({ tool_name: tool }) }),
  tool_result: { ok: true, summary: `${tool} ran`, data, artifacts, error: null },
})

export const solverRun = (answer, { steps = [], evidence = [] } = {}) => ({
  output: {
    status: answer === null ? 'abstain' : 'answered',
    label: answer === null ? null : { answer },
    confidence: 0.9,
    concise_reasoning: `It comes to ${answer}.`,
    evidence,
  },
  steps: [...steps, { action: 'final', raw_model_text: `final ${answer}` }],
})

export const verifierRun = (issues: string[] = [], steps = []) => ({
  output: { pass_verification: issues.length === 0, confidence: 0.9, issues, summary: 'Checked.' },
  steps,
})

export function htvTrace(task, { answer = '7', accepted = true, ...parts } = {}) {
  const passed = {
    solver_primary_schema: true,
    solver_consensus: true,
    verifier_for_solver_primary_pass: accepted,
  }
  return {
    task: { question: 'How many bars?', images: ['images/a.png'], ...task },
    solver_primary: solverRun(answer),
    solver_secondary: solverRun(answer),
    solver_tiebreaker: null,
    candidate_verifiers: { solver_primary: verifierRun(accepted ? [] : ['There are six.']) },
    selection: { accepted, selected_solver_variant: 'solver_primary' },
    deterministic_checks: {
      items: Object.entries(passed).map(([name, passed]) => ({ name, passed, details: '' })),
    },
    ...parts,
  }
}

export const htvResult = (trace) => ({
  sample_id: trace.task.sample_id,
  status: trace.selection.accepted ? 'accepted' : 'abstain',
  solver_primary: trace.solver_primary.output,
  solver_secondary: trace.solver_secondary.output,
  candidate_verifiers: { solver_primary: trace.candidate_verifiers.solver_primary.output },
  deterministic_checks: trace.deterministic_checks,
  selected_solver_variant: 'solver_primary',
})

/** The traces of a run, and the image that they name by default. */
export const htvFiles = async (...traces) => ({
  'images/a.png': await greyPng(10),
  ...Object.fromEntries(
    traces.map((trace) => [`outputs/${trace.task.sample_id}/trace.json`, JSON.stringify(trace)]),
  ),
})
