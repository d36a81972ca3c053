declare module 'virtual:server-runner/*' {
  const runner: import('./runner.ts').Runner;
  export default runner;
}
