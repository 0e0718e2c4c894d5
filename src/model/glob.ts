import picomatch from 'picomatch';

/** `docs/` means everything under it, and a leading `/` or `./` means the root, as people write them. */
export function matchesAny(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => pattern.replace(/^\.?\//, '').replace(/\/$/, '') || '**');
  const matches = picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { dot: true, nocase: true });
  return (path) => matches(path);
}
