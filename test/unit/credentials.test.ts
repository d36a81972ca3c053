import { expect, test } from 'vitest';
import { findCredentials, looksSecret } from '../../src/tool/credentials.ts';

const words = (text) => text.trim().split(/\s+/);
const RANDOM = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6';

test.each(
  words(`API_KEY apiKey OPENAIKEY APIKEY KEY TOKEN GITHUB_TOKEN GH_PAT PGPASSWORD MYSQL_PWD DB_PASS SMTP_PASSWD PIN
  CARD_PIN PRIVATE_KEY SECRET_KEY_BASE AWS_SECRET_ACCESS_KEY CLIENT_SECRET API_KEY_2 API_KEY_PROD TOKEN_LIVE BASIC_AUTH
  SENTRY_DSN SLACK_WEBHOOK_URL PROJECT_API_KEY CACHE_PASSWORD KEY_PASSPHRASE X-Auth-Token SESSION_COOKIE USER_TOKEN
  AZURE_STORAGE_CONNECTION_STRING refreshToken DBPASS BOTTOKEN PASSCODE`),
)('%s is guessed to be a secret', (name) => {
  expect(looksSecret(name)).toBe(true);
});

test.each(
  words(`MAX_TOKENS maxTokens OUTPUT_TOKENS AUTHOR AUTHORITY AUTH_URL AUTH_MODE TOKEN_LIMIT TOKEN_URL TOKENIZER PUBLIC_KEY
  STRIPE_PUBLISHABLE_KEY SORT_KEY PROJECT_KEY KEYWORDS KEYBOARD MONKEY PASSENGERS BYPASS COMPASS SHIPPING PWD PATH
  API_KEY_HEADER PRIVATE_KEY_PATH PASSWORD_MIN_LENGTH SECRET_NAME USE_AUTH nextPageToken PRIVATE_REPO LED_PIN`),
)('%s is not guessed to be a secret', (name) => {
  expect(looksSecret(name)).toBe(false);
});

test.each([
  ['OPENAI', `sk-proj-${RANDOM}`, true],
  ['MAPS', `AIza${RANDOM}`, true],
  ['HUB', `hf_${RANDOM}`, true],
  ['DATABASE_URL', 'postgres://app:postgres@db/shop', true],
  ['FEED', `https://feed.test/?api_key=${RANDOM}`, true],
  ['DATABASE_URL', 'postgres://db:5432/shop', false],
  ['LOCALE', 'sk-SK', false],
  ['AUTH', 'none', false],
])('%s=%s: %s', (name, value, isSecret) => {
  expect(looksSecret(name, value)).toBe(isSecret);
});

test.each([
  [`use sk-${RANDOM}.`, [`sk-${RANDOM}`]],
  [`lib @ git+https://${RANDOM}@git.test/lib`, [RANDOM]],
  ['https://ann:p@ss@files.test/a.whl', ['p@ss']],
  [`Authorization: Bearer ${RANDOM}`, [RANDOM]],
  [`https://a.test/?page_token=${RANDOM}&access_token=x${RANDOM}`, [`x${RANDOM}`]],
  ['task-management-for-everyone, sk-learn-compatible-estimators, Basic authentication', []],
  ['https://${user}:${password}@db.test, Bearer YOUR_TOKEN_123456, api_key=[secret KEY]', []],
])('the credentials in %s', (text, expected) => {
  expect(findCredentials(text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
