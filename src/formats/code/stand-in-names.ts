import { Startup } from '../../runtime/javascript/entry-point/startup.ts';
import { STAND_INS } from '../../runtime/javascript/stand-ins/stand-ins.ts';

const PYTHON_SOURCES = import.meta.glob<string>('../../runtime/python/toolwright_stand_ins/*.py', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const NAMES = {
  python: new Set(
    Object.values(PYTHON_SOURCES).flatMap(
      (text) => /^__all__ = \[[^\]]*/m.exec(text)?.[0].match(/\w+/g) ?? [],
    ),
  ),
  javascript: new Set(STAND_INS.flatMap(([, standIn]) => Object.keys(standIn(new Startup({}, [], true))))),
};

/** Whether the stand-in of some framework has this name. */
export function isStoodIn(name: string, language: keyof typeof NAMES): boolean {
  return NAMES[language].has(name);
}
