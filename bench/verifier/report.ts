import { availableParallelism } from 'node:os'
import { busyShares, bySample, longestSequence, type Call } from './calls'
import type { Cost } from './cost'
import type { OurRun } from './ours'
import type { PeerRun } from './peer'

export interface Measurements {
  imported: Cost
  /** At the same latency as the peer. */
  fast: OurRun
  /** Slow calls, and too few samples for any call to wait for a slot. */
  unqueued: OurRun
  /** Slow calls, and more samples than slots. */
  crowded: OurRun
  slots: number
  peer?: PeerRun
}

const samplesOf = ({ calls }: { calls: Call[] }) => bySample(calls).length
const worst = (measure: (own: Call[]) => number) => (run: { calls: Call[] }) =>
  Math.max(...bySample(run.calls).map(measure))
const mostCalls = worst((own) => own.length)
const mostInSequence = worst(longestSequence)
const mostKilobytes = worst((own) => own.reduce((sum, call) => sum + call.textBytes, 0) / 1000)

const shown = (figure: number) => Number(figure.toPrecision(3))

type Goal = [bound: 'at most' | 'at least', limit: number, of?: '× the peer']

function row([bound, limit, relative]: Goal, ours: number, peer?: number) {
  const ratio = peer && ours / peer
  const judged = relative ? ratio : ours
  return {
    goal: `${bound} ${limit}${relative ?? ''}`,
    ours: shown(ours),
    ...(peer && { peer: shown(peer), 'ours ÷ peer': shown(ours / peer) }),
    ...(judged !== undefined && { met: bound === 'at most' ? judged <= limit : judged >= limit }),
  }
}

export function printReport({
  imported,
  fast,
  unqueued,
  crowded,
  slots,
  peer,
}: Measurements): void {
  const samples = samplesOf(fast)
  const ourCpu = (imported.cpuSeconds + fast.cpuSeconds) / samples
  const ourRate = (60 * samples) / (imported.seconds + fast.seconds)
  const peerCpu = peer && (peer.cpuSeconds - peer.startUpCpuSeconds) / samplesOf(peer)
  const cores = availableParallelism()
  const busy = busyShares(crowded.calls, slots)
  const compared = (goal: Goal, measure: typeof mostCalls, ours: OurRun) =>
    row(goal, measure(ours), peer && measure(peer))

  console.table({
    'Calls, worst sample': compared(['at most', 4], mostCalls, fast),
    'Calls in sequence, worst sample': compared(['at most', 2], mostInSequence, unqueued),
    'Prompt text, worst sample (kB)': compared(['at most', 15], mostKilobytes, fast),
    'Local CPU a sample (s)': row(['at most', 0.1, '× the peer'], ourCpu, peerCpu),
    'Samples a minute': row(
      ['at least', 5, '× the peer'],
      ourRate,
      peerCpu && (60 * cores) / peerCpu,
    ),
    [`Of ${slots} slots, busy (%)`]: row(['at least', 90], 100 * busy.whileWorkWaits),
  })

  const spent = ({ seconds, cpuSeconds }: Cost) =>
    `${shown(seconds)} s, ${shown(cpuSeconds)} s of CPU`
  const notes = [
    `Ours: ${fast.accepted} of ${samples} samples accepted, at ${shown(fast.calls.length / samples)} calls each. CPU and rate cover the import into a new data folder (${spent(imported)}) and the run (${spent(fast)}), with all start-up, the database engine, OCR and Python.`,
    `Our calls in sequence are counted on ${samplesOf(unqueued)} samples with slow calls and free slots, so that neither a queue nor OCR passes for a step.`,
    `Slots are counted from the first call, ramp-up included, until the last sample begins. With the tail after that, ${shown(100 * busy.withTail)}% were busy.`,
    peer &&
      `Peer: the first ${samplesOf(peer)} of those samples in ${peer.processes} processes (${spent(peer)}), which is ${shown((60 * samplesOf(peer)) / peer.seconds)} a minute. The table leaves out its start-up (${shown(peer.startUpCpuSeconds)} s of CPU), and gives the rate that no number of processes can pass: ${cores} cores, never idle.`,
  ]
  console.log(notes.filter(Boolean).join('\n'))
}
