const ignore = () => {}

/** A Python that has no JavaScript globals, no input and no output. */
export const bareOptions = () => ({
  jsglobals: Object.create(null) as object,
  env: { PYTHONHASHSEED: '0' },
  stdin: () => null,
  stdout: ignore,
  stderr: ignore,
})
