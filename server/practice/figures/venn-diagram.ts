import type { Random } from '@/core/random'
import { moved, radians } from '../drawing/geometry'
import { titledPage } from '../drawing/page'
import { hues, MUTED } from '../drawing/palette'
import { fact, type Fact } from './fact'
import type { FigureKind } from './figure'
import { distinctInts, exceeds, greatest, paired, sum } from '../numbers'
import {
  everyOne,
  category,
  fraction,
  lookUp,
  numeric,
  rounded,
  totalOf,
  withChoices,
  yesOrNo,
} from './question'

const surveys = [
  {
    title: 'Sports played',
    people: 'students',
    verb: 'play',
    sets: ['Tennis', 'Hockey', 'Rugby', 'Golf', 'Cricket'],
  },
  {
    title: 'Languages spoken',
    people: 'guides',
    verb: 'speak',
    sets: ['French', 'Hindi', 'Arabic', 'Korean', 'Swahili'],
  },
  {
    title: 'Instruments played',
    people: 'musicians',
    verb: 'play',
    sets: ['Piano', 'Violin', 'Flute', 'Guitar', 'Cello'],
  },
  {
    title: 'Subjects studied',
    people: 'pupils',
    verb: 'study',
    sets: ['Physics', 'Music', 'Latin', 'Biology', 'History'],
  },
  {
    title: 'Crops grown',
    people: 'farmers',
    verb: 'grow',
    sets: ['Wheat', 'Barley', 'Maize', 'Rice', 'Beans'],
  },
]
type Survey = (typeof surveys)[number]

type Three<T> = [T, T, T]
interface Regions {
  only: Three<Fact>
  /** Each leaves out the set in the same place. */
  pairs: Three<Fact>
  all: Fact
  none: Fact
}

export const vennDiagram: FigureKind = {
  name: 'Venn diagram',
  route: 'sets',
  draw(random) {
    const survey = random.pick(surveys)
    const sets = random.shuffled(survey.sets).slice(0, 3) as Three<string>
    const counts = distinctInts(random, 8, 2, random.pick([19, 30, 48]))
    const canvas = titledPage(random, survey.title, `Number of ${survey.people} in each region`)
    const frame = { left: 36, top: 92, right: canvas.width - 36, bottom: canvas.height - 26 }
    const radius = (frame.bottom - frame.top) * 0.31
    const flip = random.pick([1, -1])
    const centre = { x: canvas.width / 2, y: (frame.top + frame.bottom) / 2 - flip * radius * 0.15 }
    const bearings = [-150, -30, 90].map((degrees) => radians(degrees * flip))
    const centres = bearings.map((bearing) => moved(centre, bearing, radius * 0.6))
    const colours = random.shuffled(hues)

    canvas.rect(frame, { stroke: MUTED, width: 1.5 }, 8)
    centres.forEach((at, i) => canvas.circle(at, radius, { fill: colours[i]!.fill, opacity: 0.17 }))
    centres.forEach((at, i) => {
      canvas.circle(at, radius, { stroke: colours[i]!.line, width: 2.5 })
      const outwards = radians([-155, -25, 30][i]! * flip)
      const style = {
        size: 19,
        bold: true,
        fill: colours[i]!.line,
        align: i ? 'left' : 'right',
      } as const
      canvas.text(sets[i]!, moved(at, outwards, radius + 16), style)
    })
    const region = (name: string, what: string, at: typeof centre) => {
      const count = counts.pop()!
      return fact(
        name,
        `count ${what}`,
        count,
        canvas.text(`${count}`, at, { size: 21, bold: true }),
      )
    }
    const regions: Regions = {
      only: sets.map((set, i) =>
        region(
          `${set}_only`,
          `in the ${set} circle alone`,
          moved(centre, bearings[i]!, radius * 1.08),
        ),
      ) as Three<Fact>,
      pairs: sets.map((_, i) => {
        const [a, b] = sets.toSpliced(i, 1)
        return region(
          `${a}_${b}`,
          `where only ${a} and ${b} overlap`,
          moved(centre, bearings[i]!, -radius * 0.72),
        )
      }) as Three<Fact>,
      all: region('all_three', 'where all three circles overlap', centre),
      none: region('outside', 'outside the circles', {
        x: frame.left + 56,
        y: flip > 0 ? frame.bottom - 44 : frame.top + 44,
      }),
    }

    return {
      canvas,
      caption: `A Venn diagram of ${survey.people} with circles for ${sets[0]}, ${sets[1]} and ${sets[2]}, and a count in each region.`,
      facts: [...regions.only, ...regions.pairs, regions.all, regions.none],
      ...questions(regions, sets, survey, random),
    }
  },
}

function questions(
  { only, pairs, all, none }: Regions,
  sets: Three<string>,
  { people, verb }: Survey,
  random: Random,
) {
  const [i, j, k] = random.shuffled([0, 1, 2] as const) as Three<0 | 1 | 2>
  const [first, second, third] = [sets[i], sets[j], sets[k]]
  const inFirst = [only[i], pairs[j], pairs[k], all] as const
  const inside = [...only, ...pairs, all] as const
  const target = 10 * Math.ceil(sum(inFirst.map(({ value }) => value)) / 10 + 1)
  const totals = (counts: number[]) =>
    sets.map((_, n) => counts[n]! + sum(counts.slice(3).toSpliced(n, 1)))
  const easy = [
    lookUp(`How many ${people} ${verb} ${first} and neither of the other two?`, only[i]),
    numeric({
      text: `How many ${people} ${verb} both ${first} and ${second}, with or without ${third}?`,
      facts: [pairs[k], all],
      formula: totalOf([pairs[k], all]),
      work: ([two, three]) => [
        two + three,
        `The overlap of ${first} and ${second} has ${two} outside ${third} and ${three} inside it, which makes ${two} + ${three} =`,
      ],
    }),
    withChoices(
      numeric({
        text: `How many ${people} ${verb} exactly one of the three?`,
        facts: only,
        formula: totalOf(only),
        work: (counts) => [
          sum(counts),
          `The three regions that lie in just one circle hold ${counts.join(' + ')} =`,
        ],
      }),
      random,
    ),
  ]
  const hard = [
    numeric({
      skills: ['constraint', 'comparison'],
      text: `How many ${people} ${verb} either ${first} or ${second}, but not both of those two? They may also ${verb} ${third}.`,
      facts: [only[i], pairs[j], only[j], pairs[i]],
      formula: totalOf([only[i], pairs[j], only[j], pairs[i]]),
      work: ([a, b, c, d]) => [
        a + b + c + d,
        `${first} without ${second} holds ${a} + ${b} = ${a + b}, and ${second} without ${first} holds ${c} + ${d} = ${c + d}. Together that is ${a + b} + ${c + d} =`,
      ],
    }),
    numeric({
      skills: ['aggregation', 'counterfactual'],
      text: `Each of the ${people} gets one badge for every one of the three that they ${verb}. How many badges are given out?`,
      facts: inside,
      formula: `${totalOf(only)} + 2 * ${totalOf(pairs)} + 3 * ${all.name}`,
      work([a, b, c, d, e, f, g]) {
        const [ones, twos] = [a + b + c, d + e + f]
        return [
          ones + 2 * twos + 3 * g,
          `${a} + ${b} + ${c} = ${ones} get one badge, ${d} + ${e} + ${f} = ${twos} get two, and ${g} get three. That makes ${ones} + ${2 * twos} + ${3 * g} =`,
        ]
      },
    }),
    rounded({
      skills: ['aggregation', 'constraint'],
      text: `What percentage of all the ${people} in the diagram, those outside the circles included, ${verb} at least two of the three?`,
      facts: [...inside, none],
      formula: `100 * ${totalOf([...pairs, all])} / ${totalOf([...inside, none])}`,
      work(counts) {
        const overlaps = counts.slice(3, 7)
        return [
          (100 * sum(overlaps)) / sum(counts),
          `The overlaps hold ${overlaps.join(' + ')} = ${sum(overlaps)}, and all eight regions hold ${sum(counts)}. To one decimal place, the percentage is 100 × ${sum(overlaps)} / ${sum(counts)} =`,
        ]
      },
    }),
    fraction({
      skills: ['aggregation', 'comparison'],
      text: `One of the ${people} who ${verb} ${first} is picked at random. What is the probability that they also ${verb} ${second}?`,
      facts: inFirst,
      formula: `${totalOf([pairs[k], all])} / ${totalOf(inFirst)}`,
      work: ([a, b, c, d]) => [
        (c + d) / (a + b + c + d),
        `The ${first} circle holds ${a} + ${b} + ${c} + ${d} = ${a + b + c + d}, and ${c} + ${d} = ${c + d} of those are also in ${second}. In lowest terms the probability is`,
      ],
    }),
    yesOrNo({
      skills: ['comparison'],
      text: `In all, do more ${people} ${verb} ${first} than ${second}?`,
      facts: [only[i], pairs[j], only[j], pairs[i]],
      work: ([a, b, c, d]) => [
        exceeds(a + b, c + d),
        `Those in both circles count on each side. Apart from them ${first} has ${a} + ${b} = ${a + b} and ${second} has ${c} + ${d} = ${c + d}, so the answer is`,
      ],
    }),
    category({
      skills: ['extrema'],
      text: `Counting the overlaps, which of the three circles holds the most ${people}?`,
      facts: inside,
      options: sets,
      work: (counts) => [
        greatest(sets, totals(counts)),
        `Adding the four regions of each circle gives ${paired(sets, totals(counts))}. The largest is`,
      ],
    }),
    numeric({
      skills: ['inverse', 'counterfactual'],
      text: `How many more ${people} would have to join the ${first} circle for it to hold ${target} in all?`,
      facts: inFirst,
      formula: `${target} - ${totalOf(inFirst)}`,
      work: (counts) => [
        target - sum(counts),
        `The ${first} circle holds ${counts.join(' + ')} = ${sum(counts)}, so it is short by ${target} - ${sum(counts)} =`,
      ],
    }),
    everyOne({
      skills: ['constraint'],
      text: `Name every circle that holds more than half of the ${people} who are inside at least one circle.`,
      facts: inside,
      work: (counts) => [
        sets.filter((_, n) => totals(counts)[n]! > sum(counts) / 2),
        `The circles hold ${paired(sets, totals(counts))}, out of ${sum(counts)} inside. More than half are in`,
      ],
    }),
  ]
  return { easy, hard }
}
