import type { ExampleDefinition } from './definitions.ts';

const SEARCH = 'https://geocoding-api.open-meteo.com/v1/search';
const FORECAST =
  'https://api.open-meteo.com/v1/forecast?latitude=59.9&longitude=10.7&current=temperature_2m%2Cwind_speed_10m';
const REPOSITORY = 'https://api.github.com/repos/example/widgets';

/** Their tests have made-up responses, cut down to the fields that the code reads, and so need no network. */
export const API_DEFINITIONS: ExampleDefinition[] = [
  {
    file: 'current_weather.js',
    description:
      'Looks up the current weather in a city with the Open-Meteo API. Returns the temperature and wind speed.',
    inputs: { city: { type: 'string', description: 'The name of a city, such as Oslo.' } },
    arguments: { city: 'Oslo' },
    more: {
      hosts: ['geocoding-api.open-meteo.com', 'api.open-meteo.com'],
      tests: [
        {
          name: 'finds the city, then its weather',
          arguments: { city: 'Oslo' },
          fixtures: {
            http: [
              {
                url: `${SEARCH}?name=Oslo&count=1`,
                body: { results: [{ name: 'Oslo', country: 'Norway', latitude: 59.9, longitude: 10.7 }] },
              },
              { url: FORECAST, body: { current: { temperature_2m: -3.5, wind_speed_10m: 12 } } },
            ],
          },
          expect: { contains: { place: 'Oslo, Norway', celsius: -3.5, wind_kmh: 12 } },
        },
        {
          name: 'says so if there is no such place',
          arguments: { city: 'No & where' },
          fixtures: { http: [{ url: `${SEARCH}?name=No+%26+where&count=1`, body: {} }] },
          expect: { error: 'No place is named No & where.' },
        },
        {
          name: 'reports an error of the API',
          arguments: { city: 'Oslo' },
          fixtures: { http: [{ url: `${SEARCH}?name=Oslo&count=1`, status: 429, body: { error: true } }] },
          expect: { error: 'Open-Meteo answered 429.' },
        },
      ],
    },
  },
  {
    file: 'describe_repository.py',
    description:
      'Looks up a repository with the GitHub API. Returns its description, its stars and whether it is archived.',
    inputs: {
      repository: {
        type: 'string',
        pattern: '^[\\w-]+/(?!\\.\\.?$)[\\w.-]+$',
        description: 'Its owner and name, such as python/cpython.',
      },
    },
    arguments: { repository: 'python/cpython' },
    more: {
      hosts: ['api.github.com'],
      variables: [
        {
          name: 'GITHUB_TOKEN',
          secret: true,
          description: 'Optional. A token raises the rate limit, and opens private repositories.',
        },
      ],
      tests: [
        {
          name: 'sends the token',
          arguments: { repository: 'example/widgets' },
          fixtures: {
            secrets: { GITHUB_TOKEN: '[secret GITHUB_TOKEN]' },
            http: [
              { url: REPOSITORY, body: { description: 'Widgets.', stargazers_count: 12, archived: false } },
            ],
          },
          expect: {
            output: { description: 'Widgets.', stars: 12, archived: false },
            requests: [{ url: REPOSITORY, headers: { authorization: 'Bearer [secret GITHUB_TOKEN]' } }],
          },
        },
        {
          name: 'says so if there is no such repository',
          arguments: { repository: 'example/widgets' },
          fixtures: { http: [{ url: REPOSITORY, status: 404, body: { message: 'Not Found' } }] },
          expect: {
            error: 'example/widgets was not found.',
            requests: [{ url: REPOSITORY, headers: { authorization: null } }],
          },
        },
      ],
    },
  },
];
