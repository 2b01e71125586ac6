import coerce from 'semver/functions/coerce';

/** The version in a tag such as `v1.2.3-distroless` or `4.00`; null if it has none. */
export const versionIn = (tag: string): ReturnType<typeof coerce> =>
  /^v?\d+\.\d/.test(tag) ? coerce(tag, { loose: true }) : null;

/** False if either is no version. */
export function isOlder(tag: string, than: string): boolean {
  const [version, other] = [versionIn(tag), versionIn(than)];
  return version !== null && other !== null && version.compare(other) < 0;
}
