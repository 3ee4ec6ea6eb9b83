/** Imported `with { type: 'text' }`, which puts the source into the sandbox's bundle. */
declare module '*.py' {
  const source: string
  export default source
}
