/** Maps items in order while working on the next few, so that files are read side by side. */
export async function* mapAhead<Item, Result>(
  items: AsyncIterable<Item>,
  work: (item: Item) => Promise<Result>,
  width = 8,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = []
  try {
    for await (const item of items) {
      const result = work(item)
      // A failure is thrown below, in its turn.
      result.catch(() => {})
      if (started.push(result) >= width) yield await started.shift()!
    }
    while (started.length > 0) yield await started.shift()!
  } finally {
    await Promise.allSettled(started)
  }
}

/** Asks for the next item as soon as it gives one, so that its source works meanwhile. */
export async function* oneAhead<Item>(items: AsyncGenerator<Item>): AsyncGenerator<Item> {
  try {
    for (let next = await items.next(); !next.done;) {
      const coming = items.next()
      // A failure is thrown below, in its turn.
      coming.catch(() => {})
      yield next.value
      next = await coming
    }
  } finally {
    await items.return(undefined)
  }
}
