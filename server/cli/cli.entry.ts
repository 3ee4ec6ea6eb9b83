import { Command, CommanderError } from 'commander'
import { isInputError, messageOf } from '@/core/errors'
import { accountCommand } from './account'
import { auditCommand } from './audit'
import { backupCommand, restoreCommand } from './backup'
import { endpointCommand } from './endpoint'
import { exampleCommand } from './example'
import { exportCommand } from './export'
import { gradeCommand } from './grade'
import { importCommand } from './import'
import { importRolloutsCommand } from './import-rollouts'
import { practiceModelCommand } from './practice-model'
import { releaseCommand } from './release'
import { resumeCommand } from './resume'
import { rewardServerCommand } from './reward-server'
import { runCommand } from './run'
import { serveCommand, workerCommand } from './serve'
import { statsCommand } from './stats'
import { printResult, printTrouble } from './support'

const commands = [
  serveCommand,
  workerCommand,
  importCommand,
  exampleCommand,
  practiceModelCommand,
  runCommand,
  resumeCommand,
  statsCommand,
  importRolloutsCommand,
  releaseCommand,
  auditCommand,
  exportCommand,
  backupCommand,
  restoreCommand,
  endpointCommand,
  accountCommand,
  gradeCommand,
  rewardServerCommand,
]

const program = new Command('verievol')
  .description(
    'Evolve image questions, verify their answers, review them and export training sets.',
  )
  .addHelpText(
    'after',
    `
Variables:
  VERIEVOL_HOME     the data folder
  DATABASE_URL      a PostgreSQL server, in place of the embedded engine
  VERIEVOL_URL      the address at which people reach the app through a proxy
  VERIEVOL_BUCKET_URL, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY
                    an S3-compatible bucket for the images
  VERIEVOL_SECRET   with DATABASE_URL, seals saved API keys in the database
  OPENAI_BASE_URL, OPENAI_API_KEY, VERIEVOL_MODEL
                    the default endpoint and model

Exit codes: 0 done; 1 something failed or is unfinished; 2 wrong call or unreadable input.`,
  )

for (const command of commands) program.addCommand(command())

const throwInsteadOfExiting = (command: Command): void =>
  command.exitOverride().commands.forEach(throwInsteadOfExiting)
throwInsteadOfExiting(program)

try {
  await program.parseAsync()
} catch (error) {
  const isUsage = error instanceof CommanderError
  process.exitCode = isUsage ? (error.exitCode ? 2 : 0) : isInputError(error) ? 2 : 1
  // Commander has already said what it objects to.
  if (!isUsage) printTrouble(`error: ${messageOf(error)}`)
  if (process.exitCode && process.argv.includes('--json')) {
    printResult({ json: true }, { error: messageOf(error) })
  }
}
