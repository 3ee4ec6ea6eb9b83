export interface Place {
  methods: string[]
  /** A `*` stands for one part, which the route gets as `id`. */
  path: `/api/${string}`
}

export function routeFinder<Route extends Place>(routes: Route[]) {
  const patterns = routes.map((route) => ({
    route,
    pattern: new RegExp(`^${route.path.replace('*', '([^/]+)')}$`),
  }))
  return (method: string, path: string): { route: Route; id: string } | undefined => {
    for (const { route, pattern } of patterns) {
      const match = route.methods.includes(method) && pattern.exec(path)
      if (match) return { route, id: match[1] ?? '' }
    }
  }
}
