// JavaScript, so that a start needs no compiler to read it.
/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  // `npm run check` runs tsc, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Figures come from our own route, which already sizes and caches them.
  images: { unoptimized: true },
  outputFileTracingRoot: import.meta.dirname,
}

export default config
