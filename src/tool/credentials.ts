const SECRET_ENDINGS =
  /(^|_)(key|apikey|token|pass|passwd|pwd|pat|sk|auth|credentials?|cookie|dsn|webhook(_url)?)$/;

/** A guess at whether a variable holds a credential, from its name and, where it has one, its value. */
export function looksSecret(name: string, value = ''): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toLowerCase();
  return (
    /secret|password|api_?key|[a-z]{2}aikey/.test(words) ||
    (SECRET_ENDINGS.test(words) && !/^(max|min|sort)_/.test(words)) ||
    /^(sk[-_]|gh[ps]_|xox[bp]-)/.test(value) ||
    /:\/\/[^/@\s]*:[^/@\s]*@/.test(value)
  );
}
