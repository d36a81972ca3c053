import querystring from 'unenv/node/querystring';

export const modules = { querystring };
