// npm's `prepare` step, the only one that it runs for a package that comes from a git URL. It also runs it whenever a
// checkout installs its own dependencies, where a build would be wasted. JavaScript, because nothing is compiled yet.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { env } from 'node:process';

const run = (command) => execSync(command, { stdio: 'inherit' });

const isInCheckout = env.INIT_CWD?.startsWith(process.cwd()) && !env.npm_config_global;
// npm sets this while it fetches a git clone's dependencies, and comes here again to pack the clone.
const isInGitClone = env._PACOTE_NO_PREPARE_ !== undefined;
const onlyFetchesDependencies = (isInCheckout || isInGitClone) && ['ci', 'install'].includes(env.npm_command);

if (!onlyFetchesDependencies) {
  // With --global, npm leaves the clone without them.
  if (!existsSync('node_modules/vite'))
    run('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --prefer-offline');
  run('npm run build && npm run build:command');
}
