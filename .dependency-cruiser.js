const rule = (name, from, to) => ({ name, severity: 'error', from, to })

const INTERFACES = '^(app|components|server/(trpc|cli|web))/'
const USE_CASES = '^server/(services|jobs|access)/'
const ADAPTERS = '^server/(db|images|keys|models|tools|formats|practice|reward)/'

// Imports point one way: interfaces → services and jobs → adapters → core.
export default {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    rule('no-unresolved', {}, { couldNotResolve: true }),
    rule('core-imports-only-core', { path: '^core/' }, { path: '^(app|components|server)/' }),
    rule('core-is-browser-safe', { path: '^(core|components)/' }, { dependencyTypes: ['core'] }),
    rule(
      'core-has-no-framework',
      { path: '^core/' },
      { path: 'node_modules/(next|react|@prisma|openai|pg|sharp)/' },
    ),
    rule('evolve-is-apart-from-verify', { path: '^core/evolve/' }, { path: '^core/verify/' }),
    rule('verify-is-apart-from-evolve', { path: '^core/verify/' }, { path: '^core/evolve/' }),
    rule('adapters-stay-below', { path: ADAPTERS }, { path: [INTERFACES, USE_CASES] }),
    rule('use-cases-stay-below', { path: USE_CASES }, { path: INTERFACES }),
    rule('interfaces-call-services', { path: INTERFACES }, { path: '^server/db/' }),
    // Next would bundle a second copy of a service, with a second copy of all that it keeps in memory.
    rule(
      'pages-reach-the-server-by-handover',
      { path: '^app/' },
      { path: '^server/', pathNot: '^server/web/handover.ts$' },
    ),
    rule(
      'components-stay-in-the-browser',
      { path: '^components/' },
      { path: '^(app|server)/', pathNot: '^server/trpc/' },
    ),
    rule(
      'components-take-only-router-types',
      { path: '^components/' },
      { path: '^server/trpc/', dependencyTypesNot: ['type-only'] },
    ),
    rule(
      'pipeline-knows-no-simulator',
      { path: '^server/(models|tools)/' },
      { path: '^server/practice/' },
    ),
  ],
  options: {
    doNotFollow: { path: ['node_modules', '^server/db/generated/'] },
    exclude: { path: '\\.test\\.tsx?$' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
}
