/** The header in which Kubeflow's programs look for the user's name. */
export const USER_HEADER = 'kubeflow-userid';

/** A condition of an AuthorizationPolicy. It is only sound for a caller or a token check that sets the header. */
export function userIsOneOf(users: readonly string[]): { key: string; values: string[] } {
  return { key: `request.headers[${USER_HEADER}]`, values: [...users] };
}
