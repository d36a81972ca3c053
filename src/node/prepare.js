// npm's `prepare` step, the only one that it runs for a package that comes from a git URL. It also runs it whenever a
// checkout installs its own dependencies, where a build would be wasted. JavaScript, because nothing is compiled yet.
import { execSync } from 'node:child_process';
import { env } from 'node:process';

const isInCheckout = env.INIT_CWD?.startsWith(process.cwd()) && !env.npm_config_global;
const onlyFetchesDependencies = isInCheckout && ['ci', 'install'].includes(env.npm_command);

if (!onlyFetchesDependencies) execSync('npm run build && npm run build:command', { stdio: 'inherit' });
