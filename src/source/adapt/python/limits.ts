import { change, limit, noteOn } from '../notes.ts';
import type { Note } from '../types.ts';

const UNUSABLE: [modules: RegExp, reason: string][] = [
  [/^\./, 'A tool is one file, so copy in what it needs from there.'],
  [
    /^(subprocess|multiprocessing|psutil|pyautogui|selenium|playwright|docker|tkinter)\b/,
    'A tool cannot start or control other programs.',
  ],
  [
    /^(fastmcp|mcp|langchain\w*|langgraph|agents|open_webui)\b/,
    'A framework is replaced only where a file imports it at the top, and marks a tool with it.',
  ],
  [/^(threading|concurrent\.futures)\b/, 'A tool cannot start threads.'],
  [/^(aiohttp|pycurl)\b/, 'Make requests with httpx, requests or urllib.'],
  [
    /^(socket|smtplib|imaplib|ftplib|websockets?|paramiko|psycopg2?|asyncpg|pymysql|pymongo|redis)\b/,
    'A tool has HTTP, but no sockets.',
  ],
];

export function notesOnAiohttp(code: string): Note[] {
  return [
    change('aiohttp needs sockets, so a stand-in makes its requests with httpx.'),
    ...noteOn(
      code.match(/\b(aiohttp\.(FormData|Multipart\w+)|ws_connect|content\.(iter_|read)\w*)/g) ?? [],
      (list) => limit(`Code that uses ${list} fails: the stand-in for aiohttp lacks that.`),
    ),
  ];
}

/** What will not work of the modules that code imports. */
export function limitsOfModules(modules: string[]): Note[] {
  return UNUSABLE.flatMap(([pattern, reason]) =>
    noteOn(
      modules.filter((module) => pattern.test(module)),
      (list) => limit(`Code that needs ${list} fails. ${reason}`),
    ),
  );
}
