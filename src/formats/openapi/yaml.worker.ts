import { parseYaml } from './yaml.ts';

self.onmessage = ({ data }: MessageEvent<string>) => self.postMessage(parseYaml(data));
