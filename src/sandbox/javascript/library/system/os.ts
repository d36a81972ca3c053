import { constants } from 'unenv/node/os';
import { missing } from '../common.ts';

/** The same on every machine, and in agreement with `process`. */
export const os = {
  EOL: '\n',
  devNull: '/dev/null',
  constants,
  arch: () => process.arch,
  availableParallelism: () => 1,
  cpus: () => [{ model: 'QuickJS', speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } }],
  endianness: () => 'LE',
  homedir: () => process.cwd(),
  hostname: () => 'localhost',
  machine: () => 'x86_64',
  networkInterfaces: () => ({}),
  platform: () => process.platform,
  release: () => '0.0.0',
  tmpdir: () => '/tmp',
  type: () => 'Linux',
  uptime: () => process.uptime(),
  ...missing(
    'os',
    'freemem getPriority loadavg setPriority totalmem userInfo version',
    'A tool cannot see the machine.',
  ),
};
