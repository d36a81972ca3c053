import { readWorkbook } from '../../text/table/workbook.ts';

self.onmessage = async ({ data }: MessageEvent<Uint8Array>) => self.postMessage(await readWorkbook(data));
